# A toolchain for Windows, with the Qt that build_qt.sh keeps in the folder PLANDIFF_QT.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(QT_HOST_PATH ${PLANDIFF_QT}/host CACHE PATH "")
set(CMAKE_PREFIX_PATH ${PLANDIFF_QT}/qt)
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32 ${PLANDIFF_QT}/qt)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
