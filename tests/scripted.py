"""An engine whose every answer can be worked out by hand."""

from tprlab import engines
from tprlab.study.workers import jobs, pool
from tprlab.texts.words import first_words, word_spans

FEATURES = frozenset({"alternatives", "rejection", "confidence", "alignment", "learning"})


class ScriptedPredictor(engines.Predictor):
    """Continues with the listed translations that start with the prefix, in their order.

    Words in `doubtful` have confidence 0.1 and others 0.9. The nth word translates the nth.
    """

    def __init__(self, translations, source="", doubtful=()):
        self.translations, self.source, self.doubtful = translations, source, doubtful

    def suggest(self, prefix, *, words=None, count=1, rejected=(), details=False):
        found = {}
        for whole in self.translations:
            rest = whole[len(prefix) :]
            first = first_words(rest, 1).strip()
            if whole.startswith(prefix) and rest and first not in rejected:
                text = first_words(rest, words) if words else rest
                found.setdefault(first, self._described(whole, len(prefix), text))
        return list(found.values())[:count]

    def _described(self, whole, offset, text):
        spans, sources = word_spans(whole), word_spans(self.source)
        numbers = [n for n, (_, end) in enumerate(spans) if offset < end <= offset + len(text)]
        return engines.Suggestion(
            text,
            tuple(0.1 if whole[slice(*spans[n])] in self.doubtful else 0.9 for n in numbers),
            tuple(sources[n] if n < len(sources) else None for n in numbers),
        )


class ScriptedEngine(engines.Engine):
    """Once it has learned a translation, it offers that first for every source."""

    identity = "scripted"

    def __init__(self, script, doubtful=(), learned=()):
        self.script, self.doubtful, self.learned = script, doubtful, list(learned)

    def open(self, source):
        return ScriptedPredictor([*self.learned, *self.script[source]], source, self.doubtful)

    def fork(self):
        return ScriptedEngine(self.script, self.doubtful, self.learned)

    def learn(self, source, target):
        self.learned.insert(0, target)


def install(monkeypatch, engine):
    """Make every engine of a study that is served in this process the given one."""
    description = engines.Description("scripted", FEATURES)
    bench = jobs.Bench(progress=lambda *news: None)
    monkeypatch.setattr(engines, "describe", lambda *spec, **languages: description)
    monkeypatch.setattr(engines, "load", lambda *spec, **languages: engine)
    monkeypatch.setattr(pool.Worker, "call", lambda self, job, progress=None: job.run(bench))
    monkeypatch.setattr(pool.Worker, "started", True)
    return bench
