@echo off
title Topboard
"%~dp0python\python.exe" -m topboard_server repair %*
pause
