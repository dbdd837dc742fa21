"""The flow editor of Node-RED."""
