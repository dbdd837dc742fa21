"""A Streamlit application, which gets all its content over a WebSocket."""
