"""The least that Streamlit can show: one word in a component or, at ?plotly, one tiny surface.

No page of ours can come sooner. This starts with the same options as the playground.
"""

import streamlit as st
from streamlit.web.cli import main as streamlit

from mlp import cli

ONE_WORD = """export default ({ parentElement }) => {
  const word = document.createElement("p");
  Object.assign(word, { className: "stage", textContent: "Hello" });
  word.dataset.frame = "still";
  parentElement.append(word);
}"""

if not st.runtime.exists():
    run, _app, *options = cli.streamlit_arguments(cli.parse(None))
    streamlit([run, __file__, *options])
elif "plotly" in st.query_params:
    st.plotly_chart({"data": [{"type": "surface", "z": [[1, 2], [3, 5]]}]})
else:
    st.components.v2.component("word", js=ONE_WORD)()
