@echo off
rem Runs Tracts on Windows, from the unpacked distribution or from a checkout, as bin/tracts does.
rem JAVA_HOME chooses the JVM, and JAVA_OPTS gives it options.
rem No line uses a block in brackets, since a bracket in a path would end it.
setlocal EnableExtensions DisableDelayedExpansion

for %%F in ("%~dp0..") do set "tracts_home=%%~fF"
for %%F in (java.exe) do set "tracts_java=%%~$PATH:F"
if defined JAVA_HOME set "tracts_java=%JAVA_HOME%\bin\java.exe"
if not exist "%tracts_java%" goto no_java

set "tracts_jar=%tracts_home%\lib\tracts.jar"
set "tracts_machines=%tracts_home%\lib\tracts-machines.jar"
if not exist "%tracts_home%\pom.xml" goto built
set "tracts_jar=%tracts_home%\cli\target\tracts.jar"
set "tracts_machines=%tracts_home%\machines\target\tracts-machines.jar"
if not exist "%tracts_jar%" goto not_built
:built

set "tracts_given=. %JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% "
set "tracts_given=%tracts_given:"=%"
set "tracts_collector="
if "%tracts_given:GC =%"=="%tracts_given%" set "tracts_collector=-XX:+UseSerialGC"
set tracts_options="@%tracts_home%\bin\jvm.options" %tracts_collector%

rem The archive of classes suits one JVM and one jar. An empty one records that this JVM cannot make it.
for %%F in ("%tracts_jar%") do set "tracts_archive=%%~dpnF-%%~zF"
for %%F in ("%tracts_java%\..\..\lib\modules") do set "tracts_archive=%tracts_archive%-%%~zF.jsa"
if not exist "%tracts_archive%" call :make_archive <nul >nul 2>&1

rem A search of 100,000 runs or more is long enough for the optimising compiler.
set "tracts_verb=%~1"
:next_argument
if not "%~1"=="--search" goto compiler_chosen
if 1%~2 LSS 1100000 goto compiler_chosen
set tracts_options=%tracts_options% -XX:TieredStopAtLevel=4
:compiler_chosen
shift /1
if not "%~1"=="" goto next_argument

rem A JVM that cannot start exits with 1, as a violated tract does, so it is tried first. A debugger
rem would wait here.
if not "%tracts_given:jdwp=%"=="%tracts_given%" goto start
"%tracts_java%" %tracts_options% %JAVA_OPTS% --dry-run -cp "%tracts_jar%" org.tracts.cli.Main <nul >nul 2>&1
if not "%ERRORLEVEL%"=="0" goto no_start

:start
if "%tracts_verb%"=="machine" set "tracts_jar=%tracts_jar%;%tracts_machines%"
if "%tracts_verb%"=="completion" set "tracts_jar=%tracts_jar%;%tracts_machines%"
if not exist "%tracts_archive%" goto shared
for %%F in ("%tracts_archive%") do set "tracts_size=%%~zF"
if "%tracts_size%"=="0" goto shared
set tracts_options=%tracts_options% "-XX:SharedArchiveFile=%tracts_archive%"
:shared
rem The commands that a report shows must start Tracts too.
for %%F in (tracts.cmd) do set "tracts_command=%%~$PATH:F"
if defined tracts_command goto named
set tracts_options=%tracts_options% "-Dtracts.command=%tracts_home%\bin\tracts.cmd"
:named
rem JDK 22 to 24 would otherwise give a console for a pipe too.
set tracts_options=%tracts_options% -Djdk.console=java.base -Dtracts.interactive=console
"%tracts_java%" %tracts_options% %JAVA_OPTS% -cp "%tracts_jar%" org.tracts.cli.Main %*
exit /b %ERRORLEVEL%

:make_archive
set "tracts_scratch=%tracts_archive%.%RANDOM%"
mkdir "%tracts_scratch%"
if not exist "%tracts_scratch%" exit /b
"%tracts_java%" %tracts_options% "-XX:DumpLoadedClassList=%tracts_scratch%\list" -cp "%tracts_jar%" org.tracts.cli.Training "%tracts_home%\examples\bibtex2docbook" "%tracts_scratch%"
"%tracts_java%" -Xshare:dump "-XX:SharedClassListFile=%tracts_scratch%\list" "-XX:SharedArchiveFile=%tracts_scratch%\classes" -cp "%tracts_jar%"
if not "%ERRORLEVEL%"=="0" del /f "%tracts_scratch%\classes"
if not exist "%tracts_scratch%\classes" type nul >"%tracts_scratch%\classes"
move /y "%tracts_scratch%\classes" "%tracts_archive%"
rmdir /s /q "%tracts_scratch%"
exit /b

:no_start
"%tracts_java%" %tracts_options% %JAVA_OPTS% --dry-run -cp "%tracts_jar%" org.tracts.cli.Main <nul 1>&2
echo tracts: Java did not start; check JAVA_OPTS, and that "%tracts_java%" is 17 or later 1>&2
rem Without the user's options it may still start, and withdraw the junit.xml of an earlier run.
set "JAVA_TOOL_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="
"%tracts_java%" "-Dtracts.failure=Java did not start" -cp "%tracts_jar%" org.tracts.cli.Main %* <nul >nul 2>&1
exit /b 2

:no_java
echo tracts: Java 17 or later is needed; put it on the PATH, or set JAVA_HOME 1>&2
exit /b 2

:not_built
echo tracts: first run "mvn -DskipTests package" in "%tracts_home%" 1>&2
exit /b 2
