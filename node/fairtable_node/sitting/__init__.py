"""One open table: the shell that joins the core to the disk, the mesh and the clock."""
