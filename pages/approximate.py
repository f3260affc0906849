"""Approximate: one hidden layer can follow any continuous function, and give any Boolean one."""

from functools import partial

import streamlit as st

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.approximate import CONDITIONS, ApproximateState
from mlp.lessons.approximate_fits import SWEEP_SECONDS, Search
from mlp.lessons.approximate_hand import SHAPES
from mlp.norms import MOST_NEURONS
from mlp.pictures import approximate, by_hand, fit_surfaces, truth_tables
from mlp.pictures.names import translated
from mlp.ui import controls, files, shell, stage, work

state = shell.enter(ApproximateState, N_("Approximate: choose ε, and one hidden layer meets it"))
covered = shell.answers_covered()
tabs = {
    "fit": _("Fit"),
    "table": _("The theorem"),
    "hand": _("By hand"),
    "conditions": _("Conditions"),
    "surface": _("Two inputs"),
    "path": _("Two outputs"),
    "boolean": _("Boolean"),
}


def gallery() -> None:
    names = {key: _(name) for key, (name, target) in state.gallery.items()}
    controls.select(_("Function"), names, state.in_gallery, ApproximateState.picked, 205)


def formula(label: str, output: int = 0, width: int = 220) -> None:
    text = state.target.formulas[output] if state.target.formulas else ""
    controls.text(label, text, lambda s, text: s.with_target(s.target.typed(text, output)), width)


def interval(label: str) -> None:
    controls.text(label, state.target.interval, lambda s, K: s.with_target(s.target.on(K)), 115)


def epsilon() -> None:
    controls.text("ε", f"{state.epsilon:.10g}", lambda s, text: s.act("epsilon", text), 90)


def echo() -> None:
    if state.target.formulas:
        st.container(key="echo").markdown(f"${state.target.latex}$")


def grow(neurons: int = MOST_NEURONS) -> Search:
    search = Search(state.experiment.fits, neurons)
    work.advance([search], SWEEP_SECONDS)
    return search


with controls.tabs(tabs, state.tab):
    if state.tab == "fit":
        with controls.bar():
            gallery()
            formula("f(x)")
            interval(_("Interval K"))
            epsilon()
            echo()
        grow()
        stage.show(partial(approximate.fit, state.so_far, covered=covered))

    elif state.tab == "table":
        grow(state.neurons)
        shown = state.so_far
        theorem, table = st.columns(2, gap="medium")
        with theorem:
            st.markdown(
                _(
                    "**Funahashi's theorem.** Take a continuous, non-constant, bounded and "
                    "increasing φ, and any f that is continuous on a compact set K. For every ε > "
                    "0, some N, C, W and θ bring this within ε of f all over K:"
                )
            )
            st.markdown(r"$\tilde f(x) = \sum_{i=1}^N C_i\,\varphi(\sum_j W_{ij} x_j - \theta_i)$")
            stage.show(partial(by_hand.one_place, shown))
        with table:
            with controls.bar():
                gallery()
                controls.whole(_("Neurons N"), state.neurons, 1, MOST_NEURONS, "neurons")
            with st.container(height=380, border=False, key="terms"):
                st.markdown(by_hand.listing(shown, covered))
            st.caption(by_hand.footnote(shown))

    elif state.tab == "hand":
        shapes = {key: _(shape.name) for key, shape in SHAPES.items()}
        controls.choice(_("Shape"), shapes, state.hand.shape, ApproximateState.with_shape)
        stage.show(partial(by_hand.shape, state.hand))

    elif state.tab == "conditions":
        with controls.bar():
            controls.choice(_("What if"), translated(CONDITIONS), state.condition, "condition")
            gallery()
            epsilon()
        if state.condition == "trained":
            training = state.training
            work.advance([training], SWEEP_SECONDS)
            stage.show(partial(approximate.beside_trained, state, training))
        else:
            grow()
            stage.show(partial(approximate.condition, state.so_far, covered=covered))

    elif state.tab == "surface":
        with controls.bar():
            gallery()
            formula("f(x, y)")
            interval(_("Side of K"))
            controls.whole(
                _("Neurons N"), state.surface_neurons, 1, MOST_NEURONS, "surface_neurons"
            )
            echo()
        search = grow(state.surface_neurons)
        with_fit = search.progress == 1 and not covered
        figures = fit_surfaces.surfaces(state, with_fit).items()
        for place, (title, figure) in zip(st.columns(3), figures, strict=False):
            with place:
                controls.chart(title, figure, _("{name}, as a surface over K.", name=title), 370)
        if with_fit:
            st.markdown(fit_surfaces.measured(state))
        elif search.progress < 1:
            st.progress(search.progress, _("Trying each N: {done} so far.", done=search.fits.grown))

    elif state.tab == "path":
        with controls.bar():
            gallery()
            formula("f₁(t)", 0, 135)
            formula("f₂(t)", 1, 135)
            interval(_("Interval K"))
            epsilon()
            echo()
        grow()
        stage.show(partial(approximate.path, state.so_far, covered=covered))

    else:
        with controls.bar():
            inputs = {count: str(count) for count in (2, 3, 4)}
            controls.choice(_("Inputs"), inputs, state.inputs, ApproximateState.with_inputs)
            names = translated(state.table_names)
            controls.select(_("Truth table"), names, state.table_name, ApproximateState.with_table)
        stage.show(partial(truth_tables.scene, state))

if (state.tab, state.condition) == ("conditions", "trained"):
    files.offer_one_of(
        {_("Constructed"): lambda: state.model, _("Trained"): lambda: state.trained_model}
    )
else:
    files.offer(lambda: state.model)
