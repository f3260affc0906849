"""Start the playground with `streamlit run app.py`."""

from mlp.ui import shell

shell.run()
