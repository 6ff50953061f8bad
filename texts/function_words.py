"""The words that hold a sentence together, with which no term begins or ends."""

from collections import Counter
from collections.abc import Sequence

from .stems import folded, token_texts
from .words import base_language, is_unspaced

_LISTED = {
    "en": """a about above after again against all also although an and another any are as at be
        because been before being below between both but by can cannot could d did do does don down
        during each either even every few for from further had has have having he her here hers him
        his how however i if in into is it its just ll may me might more most much must my neither
        no nor not now of off on once one only onto or other our out over own re s same shall she
        should since so some still such t than that the their them then there these they this those
        though through to too two under unless until up upon us ve very was we were what when where
        whether which while who whom whose why will with within without would yet you your""",
    "fr": """a à afin ai ainsi alors après au aucun aucune aussi autre autres aux avait avant avec
        avez avoir avons c car ce ceci cela celle celles celui ces cet cette ceux chaque chez comme
        contre d dans de depuis des dès doit donc dont du elle elles en encore entre est et étaient
        était été être il ils j je jusqu l la le les leur leurs lorsqu lorsque lui m ma mais me même
        mes moins mon n ne ni nos notre nous on ont ou où par parce pas pendant peu peut peuvent
        plus pour puis qu quand que quel quelle qui s sa sans se sera ses si soit son sont sous sur
        t tous tout toute toutes très trop tu un une vers vos votre vous y""",
    "es": """a al algo algún alguna algunas algunos ante antes aquí así aunque bajo cada como cómo
        con contra cual cuando de debe del desde después donde durante e el él ella ellas ellos en
        entre era es esa esas ese eso esos esta está están estas este esto estos fue ha han hasta
        hay la las le les lo los más me mi mientras mismo muy ni no nos nuestra nuestro o otra otras
        otro otros para pero por porque puede pueden que qué quien se sea según ser será si sí sin
        sobre son su sus también tan te tiene toda todas todo todos tras tu u un una unas uno unos
        usted y ya yo""",
    "de": """aber alle allen als also am an andere auch auf aus bei beim bis da damit dann das dass
        dem den denn der des die dies diese diesem diesen dieser dieses doch dort du durch ein eine
        einem einen einer eines er es für gegen haben hat hatte hier ich ihm ihn ihnen ihr ihre
        ihrem ihren ihrer im in ins ist jede jeden jeder kann kein keine können man mehr mit muss
        müssen nach nicht noch nur ob oder ohne schon sehr sein seine seit sich sie sind so soll
        über um und uns unter vom von vor während war waren was weil wenn werden wie wir wird wo
        wurde zu zum zur zwischen""",
}
_COMMON_IN = 0.15
"""Where no list is known, the share of the segments that only a function word occurs in."""


def function_words(language: str, texts: Sequence[str] = ()) -> frozenset[str]:
    """Folded. For a language without a list, they are the short words that the texts repeat."""
    if listed := _LISTED.get(base_language(language)):
        return frozenset(map(folded, listed.split()))
    counts = Counter(word for text in texts for word in set(map(folded, token_texts(text))))
    always = 0 if is_unspaced(language) else 2
    often = max(3, _COMMON_IN * len(texts))
    return frozenset(
        word
        for word, count in counts.items()
        if len(word) <= always or (len(word) <= 4 and count >= often)
    )
