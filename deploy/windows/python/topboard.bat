@"%~dp0python.exe" -m topboard_server %*
