"""The approximation lesson's views."""

from collections.abc import Callable
from functools import partial

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.approximate import by_hand, scenes, surfaces, truth_tables
from mlp.lessons.approximate.fits import SWEEP_SECONDS, Search, Training
from mlp.lessons.approximate.guide import STEPS
from mlp.lessons.approximate.hand import SHAPES
from mlp.lessons.approximate.state import CONDITIONS, ApproximateState
from mlp.pictures.names import translated
from mlp.pictures.scene import Panel
from mlp.theory.norms import MOST_NEURONS
from mlp.views import controls, offers
from mlp.views.host import Host
from mlp.views.lesson import Lesson, View, staged
from mlp.views.offers import Offer, Offers
from mlp.views.parts import Bar, Box, Columns, Control, Part, Progress, Prose, Stage, Surface

FORMULA = r"$\tilde f(x) = \sum_{i=1}^N C_i\,\varphi(\sum_j W_{ij} x_j - \theta_i)$"
FIELDS = {"x": ["f(x)"], "xy": ["f(x, y)"], "t": ["f₁(t)", "f₂(t)"]}  # by a function's variables


def _gallery(state: ApproximateState) -> Control:
    names = {key: _(name) for key, (name, target) in state.gallery.items()}
    return controls.select(_("Function"), names, state.in_gallery, ApproximateState.picked, 205)


def _formula(state: ApproximateState, output: int) -> Control:
    labels, formulas = FIELDS[state.target.variables], state.target.formulas
    return controls.text(
        labels[output],
        formulas[output] if formulas else "",
        lambda s, text: s.with_target(s.target.typed(text, output)),
        220 if len(labels) == 1 else 135,
    )


def _epsilon(state: ApproximateState) -> Control:
    return controls.text("ε", f"{state.epsilon:.10g}", lambda s, text: s.act("epsilon", text), 90)


def _function_controls(state: ApproximateState, host: Host) -> list[Part]:
    target, is_surface = state.target, state.tab == "surface"
    neurons = partial(controls.whole, _("Neurons N"), state.N, 1, MOST_NEURONS)
    K = _("Side of K") if is_surface else _("Interval K")
    return [
        _gallery(state),
        *(_formula(state, output) for output in range(len(FIELDS[target.variables]))),
        controls.text(K, target.interval, lambda s, text: s.with_target(s.target.on(text)), 115),
        neurons("surface_neurons") if is_surface else _epsilon(state),
        *([Box([Prose(f"${target.latex}$")], "echo")] if target.formulas else []),
    ]


def _grow(state: ApproximateState, host: Host) -> Search:
    """A view with an error chart needs every N."""
    search = Search(state.experiment.fits, state.N if state.tab in ("table", "surface") else None)
    host.advance([search], SWEEP_SECONDS)
    return search


def _growing(scene: Callable[..., Panel]) -> Callable[[ApproximateState, object, Host], list[Part]]:
    return lambda state, search, host: [Stage(partial(scene, state.so_far, covered=host.covered))]


def _theorem(state: ApproximateState, search: object, host: Host) -> list[Part]:
    shown = state.so_far
    theorem = _(
        "**Funahashi's theorem.** Take a continuous, non-constant, bounded and increasing φ, and "
        "any f that is continuous on a compact set K. For every ε > 0, some N, C, W and θ bring "
        "this within ε of f all over K:"
    )
    neurons = controls.whole(_("Neurons N"), state.neurons, 1, MOST_NEURONS, "neurons")
    table: list[Part] = [
        Bar([_gallery(state), neurons]),
        Box([Prose(by_hand.listing(shown, host.covered))], "terms", height=380),
        Prose(by_hand.footnote(shown), "note"),
    ]
    picture = Stage(partial(by_hand.one_place, shown))
    return [Columns([[Prose(theorem), Prose(FORMULA), picture], table])]


def _hand_controls(state: ApproximateState, host: Host) -> list[Part]:
    shapes = {key: _(shape.name) for key, shape in SHAPES.items()}
    return [controls.choice(_("Shape"), shapes, state.hand.shape, ApproximateState.with_shape)]


def _condition_controls(state: ApproximateState, host: Host) -> list[Part]:
    what_if = controls.choice(_("What if"), translated(CONDITIONS), state.condition, "condition")
    return [what_if, _gallery(state), _epsilon(state)]


def _grow_or_train(state: ApproximateState, host: Host) -> Search | Training:
    if state.condition != "trained":
        return _grow(state, host)
    host.advance([training := state.training], SWEEP_SECONDS)
    return training


def _condition(state: ApproximateState, job: Search | Training, host: Host) -> list[Part]:
    if isinstance(job, Training):
        return [Stage(partial(scenes.beside_trained, state, job))]
    return _growing(scenes.condition)(state, job, host)


def _condition_networks(state: ApproximateState, job: Search | Training) -> Offers:
    if not isinstance(job, Training):
        return offers.own_model(state, job)
    return {
        _("Constructed"): Offer(lambda: state.model),
        _("Trained"): Offer(lambda: state.trained_model),
    }


def _surfaces(state: ApproximateState, search: Search, host: Host) -> list[Part]:
    with_fit = search.progress == 1 and not host.covered
    columns = [
        [Surface(title, figure, _("{name}, as a surface over K.", name=title), 370)]
        for title, figure in surfaces.surfaces(state, with_fit).items()
    ]
    parts: list[Part] = [Columns([*columns, [], []][:3], gap="small")]
    if with_fit:
        parts.append(Prose(surfaces.measured(state)))
    elif search.progress < 1:
        tried = _("Trying each N: {done} so far.", done=search.fits.grown)
        parts.append(Progress(search.progress, tried))
    return parts


def _boolean_controls(state: ApproximateState, host: Host) -> list[Part]:
    inputs, names = {count: str(count) for count in (2, 3, 4)}, translated(state.table_names)
    return [
        controls.choice(_("Inputs"), inputs, state.inputs, ApproximateState.with_inputs),
        controls.select(_("Truth table"), names, state.table_name, ApproximateState.with_table),
    ]


_view = partial(View, networks=offers.own_model)
_fit = partial(_view, controls=_function_controls, work=_grow)

LESSON = Lesson(
    ApproximateState,
    title=N_("Approximate"),
    heading=N_("Approximate: choose ε, and one hidden layer meets it"),
    about=N_("One hidden layer can fit almost anything."),
    views={
        "fit": _fit(N_("Fit"), _growing(scenes.fit)),
        "table": _view(N_("The theorem"), _theorem, work=_grow),
        "hand": _view(
            N_("By hand"),
            staged(lambda state, held: by_hand.shape(state.hand, held)),
            controls=_hand_controls,
        ),
        "conditions": View(
            N_("Conditions"),
            _condition,
            controls=_condition_controls,
            work=_grow_or_train,
            networks=_condition_networks,
        ),
        "surface": _fit(N_("Two inputs"), _surfaces),
        "path": _fit(N_("Two outputs"), _growing(scenes.path)),
        "boolean": _view(N_("Boolean"), staged(truth_tables.scene), controls=_boolean_controls),
    },
    steps=STEPS,
)
