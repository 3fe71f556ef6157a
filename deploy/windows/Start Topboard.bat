@echo off
rem These files keep to ASCII, since a console may have any code page.
title Topboard
if not exist "%~dp0python\python.exe" goto still_zipped
echo Starting Topboard. The first time can take a minute. / Starter Topboard. Det kan ta et minutt.
"%~dp0python\python.exe" -m topboard_server start %*
if not errorlevel 1 exit /b 0
echo.
echo Topboard could not start. If its store is damaged, double-click Repair Topboard.
echo Topboard kunne ikke starte. Hvis lageret er skadet, starter du Repair Topboard.
goto failed

:still_zipped
echo Topboard is not unpacked. Right-click the zip, choose Extract All, and start Topboard from the new folder.
echo Topboard er ikke pakket ut. Velg Pakk ut alle for zip-filen, og start Topboard fra den nye mappen.

:failed
pause
exit /b 2
