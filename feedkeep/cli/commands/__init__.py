"""One module a command, loaded only when it is called. Each has `run(args) -> Report`"""
