# MCP, hooks
