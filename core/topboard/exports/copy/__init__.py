"""The documents that a hall sends to a public server: a viewer's pages and answers, and nothing else."""
