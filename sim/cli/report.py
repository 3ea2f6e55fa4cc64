import sim
from sim.cli.options import Lang, ResultFolder


def report(folder: ResultFolder, lang: Lang = "en") -> None:
    """Writes DIR/report.html again, from the stored results."""
    print(sim.load(folder).report(lang=lang))
