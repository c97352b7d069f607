"""The Discord bot. Every module here is internal: the supported interface is the `aftermath` command."""
