from entrawl.cli import main

main()
