"""A study's language codes in the terms of each family of model."""

from collections.abc import Collection

from ...texts.words import base_language

# ISO 639-1 to the FLORES-200 code, which is ISO 639-3 and a script.
_FLORES = """
af afr_Latn ak aka_Latn am amh_Ethi ar arb_Arab as asm_Beng ay ayr_Latn az azj_Latn ba bak_Cyrl
be bel_Cyrl bg bul_Cyrl bm bam_Latn bn ben_Beng bo bod_Tibt bs bos_Latn ca cat_Latn cs ces_Latn
cy cym_Latn da dan_Latn de deu_Latn dz dzo_Tibt ee ewe_Latn el ell_Grek en eng_Latn eo epo_Latn
es spa_Latn et est_Latn eu eus_Latn fa pes_Arab ff fuv_Latn fi fin_Latn fj fij_Latn fo fao_Latn
fr fra_Latn ga gle_Latn gd gla_Latn gl glg_Latn gn grn_Latn gu guj_Gujr ha hau_Latn he heb_Hebr
hi hin_Deva hr hrv_Latn ht hat_Latn hu hun_Latn hy hye_Armn id ind_Latn ig ibo_Latn is isl_Latn
it ita_Latn ja jpn_Jpan jv jav_Latn ka kat_Geor kg kon_Latn ki kik_Latn kk kaz_Cyrl km khm_Khmr
kn kan_Knda ko kor_Hang ku kmr_Latn ky kir_Cyrl lb ltz_Latn lg lug_Latn li lim_Latn ln lin_Latn
lo lao_Laoo lt lit_Latn lv lvs_Latn mg plt_Latn mi mri_Latn mk mkd_Cyrl ml mal_Mlym mn khk_Cyrl
mr mar_Deva ms zsm_Latn mt mlt_Latn my mya_Mymr nb nob_Latn ne npi_Deva nl nld_Latn nn nno_Latn
no nob_Latn ny nya_Latn oc oci_Latn om gaz_Latn or ory_Orya pa pan_Guru pl pol_Latn ps pbt_Arab
pt por_Latn qu quy_Latn rn run_Latn ro ron_Latn ru rus_Cyrl rw kin_Latn sa san_Deva sc srd_Latn
sd snd_Arab sg sag_Latn si sin_Sinh sk slk_Latn sl slv_Latn sm smo_Latn sn sna_Latn so som_Latn
sq als_Latn sr srp_Cyrl ss ssw_Latn st sot_Latn su sun_Latn sv swe_Latn sw swh_Latn ta tam_Taml
te tel_Telu tg tgk_Cyrl th tha_Thai ti tir_Ethi tk tuk_Latn tl tgl_Latn tn tsn_Latn tr tur_Latn
ts tso_Latn tt tat_Cyrl tw twi_Latn ug uig_Arab uk ukr_Cyrl ur urd_Arab uz uzn_Latn vi vie_Latn
wo wol_Latn xh xho_Latn yi ydd_Hebr yo yor_Latn zh zho_Hans zu zul_Latn
""".split()  # noqa: SIM905
FLORES: dict[str, str] = dict(zip(_FLORES[::2], _FLORES[1::2], strict=True))
_OTHER_NAMES = {
    "ar": "ara",
    "lv": "lav",
    "nb": "no",
    "nn": "no",
    "sq": "sqi",
    "sw": "swa",
    "zh": "cmn",
}
_TRADITIONAL_REGIONS = {"hk", "mo", "tw"}


def model_language(code: str) -> str:
    """The language as models are named for it: without a region, and Norwegian as one."""
    base = base_language(code)
    return "no" if base in ("nb", "nn") else base


def language_tag(language: str, tags: Collection[str]) -> str | None:
    """The one of a model's `tags` that means the language: `>>fra<<`, `__fr__` or `fra_Latn`."""
    by_name = {tag.strip("<>_").lower(): tag for tag in tags}
    base, *subtags = language.lower().replace("_", "-").split("-")
    three, _, script = FLORES.get(base, base).lower().partition("_")
    if base == "zh" and _TRADITIONAL_REGIONS.intersection(subtags):
        script = "hant"
    script = next((subtag for subtag in subtags if len(subtag) == 4), script)

    stems = [base, three, _OTHER_NAMES.get(base, base)]
    names = ["_".join([base, *subtags])] if subtags else []
    if (base, subtags) == ("pt", ["br"]):
        names.append("pob")
    names += [f"{stem}_{script}" for stem in stems] + stems
    if not script:
        names += [name for name in by_name if name.startswith(f"{three}_")]
    return next((by_name[name] for name in names if name in by_name), None)


def t5_task(source: str, target: str) -> str:
    return f"translation_{base_language(source)}_to_{base_language(target)}"
