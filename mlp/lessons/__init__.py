"""Each page's state, and what follows from it. Nothing here draws or imports Streamlit."""
