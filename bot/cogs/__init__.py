"""One cog for each family of commands. A command reads its options and names an action, nothing else."""
