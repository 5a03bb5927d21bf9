@echo off
rem The Windows form of the launcher beside it: RAG_RAT_BIN, else this version's copy in the cache, else PATH.
setlocal
set "BUN_OPTIONS="
set "BUN_BE_BUN="
set "release_url="
for /f "usebackq eol=# tokens=1,* delims==" %%A in ("%~dp0release.conf") do set "%%A=%%B"
set "user=%HOME%"
if defined USERPROFILE set "user=%USERPROFILE%"
set "cache=%user%\.cache\rag-rat\bin\%version%"

set "found=%cache%\rag-rat.exe"
if not exist "%found%" for %%F in (rag-rat.exe) do if not "%%~$PATH:F"=="" set "found=%%~$PATH:F"
if defined RAG_RAT_BIN set "found=%RAG_RAT_BIN%"

if "%~1"=="agent-hook" goto hook
if exist "%found%" goto run
if defined RAG_RAT_BIN goto misnamed
if defined RAG_RAT_RELEASE_URL set "release_url=%RAG_RAT_RELEASE_URL%"
set "problem=There is no executable in the cache or on PATH."
if not "%~1"=="mcp" goto unavailable
if not defined release_url goto unavailable

rem mkdir fails on a folder that exists, so two starts at once never share one.
for /l %%N in (1,1,99) do mkdir "%cache%\.download.%%N" 2>nul && set "draft=%cache%\.download.%%N" && goto drafted
set "problem=Could not write to the cache."
goto unavailable

:drafted
call :download <nul 1>&2
rmdir /s /q "%draft%"
if not exist "%found%" goto unavailable

:run
"%found%" %*
exit /b %errorlevel%

:hook
if exist "%found%" "%found%" %* 2>nul
exit /b 0

:download
rem Programs are named in full, because cmd looks in the working directory first, and that is a checkout.
set "system=%SystemRoot%\System32"
set "archive=rag-rat-windows-x64.zip"
set "problem=Could not download %archive%."
for %%F in (SHA256SUMS %archive%) do "%system%\curl.exe" -fsSL --connect-timeout 15 -o "%draft%\%%F" "%release_url%/v%version%/%%F" || exit /b
set "problem=%archive% does not have the checksum in SHA256SUMS, so it was discarded."
"%system%\certutil.exe" -hashfile "%draft%\%archive%" SHA256 >"%draft%\sum"
set "sum=none"
for /f "usebackq skip=1 tokens=1,2" %%A in ("%draft%\sum") do if "%%B"=="" set "sum=%%A"
set "matches="
for /f "usebackq tokens=1,2" %%A in ("%draft%\SHA256SUMS") do if /i "%%A %%B"=="%sum% %archive%" set "matches=yes"
if not defined matches exit /b
set "problem=Could not unpack %archive%."
"%system%\tar.exe" -xf "%draft%\%archive%" -C "%draft%" rag-rat.exe || exit /b
if not exist "%found%" move "%draft%\rag-rat.exe" "%found%" >nul
exit /b

:misnamed
echo rag-rat: RAG_RAT_BIN does not name a file. Correct it or unset it. 1>&2
exit /b 1

:unavailable
echo rag-rat: %problem% Get the executable from a release. Then run it as `rag-rat install`, put it on PATH, or name it in RAG_RAT_BIN. 1>&2
exit /b 1
