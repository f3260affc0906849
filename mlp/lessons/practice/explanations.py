"""What each of the practice page's views says of itself."""

from mlp.errors import N_
from mlp.pictures import keys
from mlp.pictures.scene import Swatch
from mlp.views.explanations import Explanation

MARKS = (Swatch(N_("a right answer"), "fill", "good"), Swatch(N_("a wrong answer"), "fill", "bad"))

QUESTIONS = Explanation(
    notice=N_(
        "Work it out, type your answer and press Enter: a common mistake is explained, and you "
        "can try again."
    ),
    question=N_("What is your answer? Marks and solutions wait until the answers are shown."),
    see=N_(
        "Each question is about the picture drawn with it. The numbered buttons lead to the "
        "other questions, and show their marks. A ? means that an answer could not be read."
    ),
    to_try=N_(
        "If you are stuck, follow the link under the question to the view that teaches it. Your "
        "answers will be here when you come back. Once every part has an answer, the worked "
        "solution appears."
    ),
    why=N_(
        "Following a lesson is easier than doing it yourself, and a mistake shows what to look "
        "at again. The questions run from what a network computes to how it learns."
    ),
    key=(
        *MARKS,
        Swatch(N_("a weight whose value does not matter here"), "thin", "faint"),
        *keys.EDGES,
        Swatch(N_("an error: how far an output is from its target"), "thick", "bad"),
    ),
)

RESULTS = Explanation(
    notice=N_(
        "A question counts when all its parts are right, and its number takes you back to it."
    ),
    question=N_("How many did you get right? The marks wait until the answers are shown."),
    see=N_(
        "Each row is a question, with your answer and a mark for each of its parts. A dash is a "
        "part with no answer yet. The link and its QR code hold all your answers."
    ),
    to_try=N_(
        "Go back to a question marked ✗, and read why. If a teacher set these questions, send "
        "them the link: it is marked afresh when they open it."
    ),
    why=N_(
        "New questions asks the same kinds with other numbers. Getting those right too shows "
        "that you know the method, and not only the answer."
    ),
    key=MARKS,
)

CODING = Explanation(
    notice=N_(
        "Download a file, finish its two functions and run it on your own computer: it checks "
        "them and gives hints."
    ),
    question=N_("Can you finish these two functions? The file that you download checks them."),
    see=N_(
        "These are two unfinished Python functions. Their comments give what goes in, with "
        "shapes as (rows, columns). The script and the notebook hold the same exercises."
    ),
    to_try=N_(
        "Replace each ... with your own code, and run the file. You need only Python and NumPy, "
        "and your code never comes here. If you are stuck, read Architecture's Code tab."
    ),
    why=N_(
        "A forward pass takes only a few lines. Once you have written them, you know what a "
        "library does when it runs a network."
    ),
)

SET = Explanation(
    notice=N_(
        "For teachers: choose the questions, and everyone who opens the link gets the same ones."
    ),
    question=N_("Which questions should your class get? The link gives everyone the same ones."),
    see=N_(
        "The list shows the questions that these settings ask. The link and its QR code hold "
        "the settings, and none of your answers."
    ),
    to_try=N_(
        "Switch on the kinds that you have taught, and no others. Change the seed for new numbers. "
        "Students hand back the link on their Results tab."
    ),
    why=N_(
        "The same seed always asks the same questions, so a class can compare its work. Seed 0 "
        "has the numbers of the course's own quiz."
    ),
)
