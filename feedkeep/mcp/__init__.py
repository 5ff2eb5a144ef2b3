"""The archive for agents, by the Model Context Protocol."""
