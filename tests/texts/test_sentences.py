import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab.texts.sentences import sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "",
        " \n ",
        "[No full stop]",
        " [One.]  [Two!] [Three?] ",
        "[Mr. Smith met Dr. J. R. Jones in the U.S. Senate.] [He left.]",
        "[It costs 3.50 euros, e.g. in Paris.] [See No. 5 on Sept. 30.] [It said no.] [Fine.]",
        '[He said: "Go."] ["Why?" she asked.]',
        "[« Viens ! »] [Il vient… puis repart.] [¿Qué?] [¡Nada!]",
        "[Er kam am 3. Oktober.] [Sie z. B. nicht.]",
        "[1. Open the file.] [It was 2019.] [Then came 2020.]",
        "[A title]\r\n[A line that is\nwrapped.]\n\n[another paragraph]",
        "[猫病了。][他说：“好！”][走吧]",
        "[هل أنت بخير؟] [نعم.]",
        "[यह घर है।] [वह बड़ा है।]",
    ],
)
def test_sentences_are_those_in_brackets(marked):
    text = marked.replace("[", "").replace("]", "")
    expected = [part.partition("]")[0] for part in marked.split("[")[1:]]
    assert [text[start:end] for start, end in sentence_spans(text)] == expected


@given(st.text("aB1 .!\n»”。"))
def test_only_white_space_is_left_out(text):
    kept = "".join(text[start:end] for start, end in sentence_spans(text))
    assert "".join(kept.split()) == "".join(text.split())
