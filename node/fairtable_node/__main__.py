from fairtable_node.cli import main

main()
