@echo off
rem Runs Oddsmith. Add this file's folder to your PATH.
setlocal DisableDelayedExpansion

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
set "JAR=%~dp0lib\oddsmith.jar"
if not exist "%JAR%" goto no_jar

"%JAVA%" -version >nul 2>&1
if errorlevel 1 goto no_java
rem Up to Java 8, versions were written 1.8.0, so their first number is too low as well.
set "VERSION="
for /f "tokens=3" %%v in ('call "%JAVA%" -version 2^>^&1 ^| findstr /c:" version "') do set "VERSION=%%~v"
if not defined VERSION goto run
for /f "delims=.-+_" %%m in ("%VERSION%") do if %%m LSS 17 goto old_java

:run
rem lib\launch.sh says what these are for.
set "TUNING=-XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData -XX:MaxNewSize=48m -XX:FreqInlineSize=70"
set "TUNING=%TUNING% -XX:-UseCountedLoopSafepoints -XX:LoopStripMiningIter=0"
set "TUNING=%TUNING% -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000"
set "TUNING=%TUNING% -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000"
rem Oddsmith prints UTF-8. The console's own code page is put back afterwards.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "PAGE=%%p"
chcp 65001 >nul <nul
"%JAVA%" %TUNING% -Xlog:disable %JAVA_OPTS% -jar "%JAR%" %*
set "STATUS=%ERRORLEVEL%"
if defined PAGE chcp %PAGE% >nul <nul
exit /b %STATUS%

:no_jar
>&2 echo error: "%JAR%" is missing; unpack the whole zip
exit /b 2

:no_java
>&2 echo error: Oddsmith needs Java 17 or later, and "%JAVA%" wasn't found
goto advise

:old_java
>&2 echo error: Oddsmith needs Java 17 or later, and "%JAVA%" is Java %VERSION%

:advise
>&2 echo   help: install one, such as Temurin from https://adoptium.net, or set JAVA_HOME to its folder
exit /b 2
