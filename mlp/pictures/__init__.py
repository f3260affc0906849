"""Scenes for the stage and Plotly figures. Nothing here imports Streamlit."""
