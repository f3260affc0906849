"""The Streamlit side: the shell, the controls and the stage."""
