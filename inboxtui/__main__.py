from inboxtui.cli.main import main

main(prog_name="inboxtui")
