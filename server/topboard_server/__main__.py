from topboard_server.cli.main import main

main()
