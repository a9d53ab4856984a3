#include "core/fingerprint/digest.h"

#include "core/base/error.h"
#include "core/json/canonical.h"

#include <fmt/ranges.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

using DigestBytes = std::array<unsigned char, 32>;

void check(bool succeeded) {
    if (!succeeded) {
        throw Error(ErrorKind::Limit, "", "OpenSSL could not compute SHA-256",
                    "Check its configuration, and free memory.");
    }
}

const unsigned char* bytesOf(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::string inHex(std::span<const unsigned char> digest) {
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

} // namespace

std::string sha256(json::Value value) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    check(context && EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) == 1);
    json::writeCanonical(value, [&](std::string_view piece) {
        check(EVP_DigestUpdate(context.get(), piece.data(), piece.size()) == 1);
    });
    DigestBytes digest{};
    check(EVP_DigestFinal_ex(context.get(), digest.data(), nullptr) == 1);
    return inHex(digest);
}

std::string hmacSha256(std::string_view key, std::string_view prefix, json::Value value) {
    const std::unique_ptr<EVP_MAC, decltype(&EVP_MAC_free)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
    check(hmac != nullptr);
    const std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> context(EVP_MAC_CTX_new(hmac.get()),
                                                                            EVP_MAC_CTX_free);
    std::string algorithm = "SHA256";
    const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, algorithm.data(), 0),
                                OSSL_PARAM_construct_end()};
    check(context && EVP_MAC_init(context.get(), bytesOf(key), key.size(), parameters.data()) == 1);

    const auto update = [&](std::string_view piece) {
        check(piece.empty() || EVP_MAC_update(context.get(), bytesOf(piece), piece.size()) == 1);
    };
    update(prefix);
    json::writeCanonical(value, update);
    DigestBytes digest{};
    std::size_t size = 0;
    check(EVP_MAC_final(context.get(), digest.data(), &size, digest.size()) == 1);
    return inHex(digest);
}

std::vector<std::string> commonDigestsOf(std::string_view text) {
    std::vector<std::string> digests;
    for (const char* algorithm : {"MD5", "SHA1", "SHA256", "SHA512"}) {
        std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
        std::size_t size = 0;
        if (EVP_Q_digest(nullptr, algorithm, nullptr, text.data(), text.size(), digest.data(), &size) == 1) {
            std::array<unsigned char, std::size_t{2} * EVP_MAX_MD_SIZE> base64{};
            const int digits = EVP_EncodeBlock(base64.data(), digest.data(), static_cast<int>(size));
            digests.emplace_back(base64.begin(), base64.begin() + digits);
            digests.push_back(inHex(std::span(digest).first(size)));
        }
    }
    return digests;
}

bool mayBeDigest(std::string_view text) {
    constexpr std::array<std::size_t, 4> hexSizes{32, 40, 64, 128};
    constexpr std::array<std::size_t, 4> base64Sizes{24, 28, 44, 88};
    return (std::ranges::count(base64Sizes, text.size()) > 0 && text.ends_with('=')) ||
           (std::ranges::count(hexSizes, text.size()) > 0 &&
            text.find_first_not_of("0123456789abcdef") == std::string_view::npos);
}

bool sameDigest(std::string_view first, std::string_view second) {
    return first.size() == second.size() && CRYPTO_memcmp(first.data(), second.data(), first.size()) == 0;
}

} // namespace plandiff
