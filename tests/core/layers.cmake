# Fails if an include in SOURCE/core points down the list of stages, or if code outside core/platform includes a
# header of the operating system.
set(stages base platform json hcl text knowledge input plan saved fingerprint rules compare causes risks callouts
           secrets review units wording report gate)

file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/core/*.h ${SOURCE}/core/*.cpp ${SOURCE}/app/*.h ${SOURCE}/app/*.cpp
     ${SOURCE}/ui/*.h ${SOURCE}/ui/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${SOURCE}/${file} includes REGEX "^#include")
    if(NOT file MATCHES "^core/platform/" AND includes MATCHES "<(sys/|unistd|fcntl|poll|spawn|uv|windows|csignal)")
        message(SEND_ERROR "${file} includes a header of the operating system")
    endif()
    if(NOT file MATCHES "^core/([a-z]+)/")
        continue()
    endif()
    list(FIND stages ${CMAKE_MATCH_1} own)
    if(own EQUAL -1 OR includes MATCHES "<Q|\"(ui|app)/")
        message(SEND_ERROR "${file} is in no known stage, or uses Qt, ui or app")
    endif()
    foreach(line IN LISTS includes)
        if(line MATCHES "\"core/([a-z]+)[/.]")
            list(FIND stages ${CMAKE_MATCH_1} other)
            if(other EQUAL -1 OR other GREATER own)
                message(SEND_ERROR "${file} points down the list: ${line}")
            endif()
        endif()
    endforeach()
endforeach()
