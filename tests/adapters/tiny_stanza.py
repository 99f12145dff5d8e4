"""Train a real Stanza pipeline on a treebank made from templates. Run with the target directory."""

import json
import random
import sys
from pathlib import Path

# A word is FORM/XPOS/HEAD/RELATION; a form in braces is drawn from the lists below.
# The last is wrong on purpose, so that a test can tell Stanza's parses from the bundled ones.
TEMPLATES = """
{who}/PRP/2/nsubj {past}/VBD/0/root the/DT/4/det {noun}/NN/2/obj ././2/punct
{who}/PRP/2/nsubj {past}/VBD/0/root the/DT/4/det {noun}/NN/2/obj
{who}/PRP/2/nsubj {past}/VBD/0/root ././2/punct
{who}/PRP/2/nsubj {past}/VBD/0/root
the/DT/2/det {noun}/NN/0/root ././2/punct
{name}/NNP/2/nsubj {past}/VBD/0/root the/DT/5/det {adjective}/JJ/5/amod {noun}/NN/2/obj ././2/punct
{name}/NNP/2/nsubj {past}/VBD/0/root the/DT/4/det {noun}/NN/2/obj ././2/punct
The/DT/2/det {noun}/NN/3/nsubj {past}/VBD/0/root the/DT/5/det {noun}/NN/3/obj ././3/punct
The/DT/2/det {noun}/NN/4/nsubj:pass was/VBD/4/aux:pass {past}/VBN/0/root ././4/punct
{who}/PRP/2/nsubj {past}/VBD/0/root the/DT/4/det {noun}/NN/2/obj aside/RP/2/compound:prt ././2/punct
{who}/PRP/4/nsubj did/VBD/4/aux n't/RB/4/advmod {base}/VB/0/root the/DT/6/det {noun}/NN/4/obj
We/PRP/2/nsubj {past}/VBD/0/root this/DT/4/det {noun}/NN/2/obl:tmod ././2/punct
"""
VERBS = {
    "devour": "devoured", "kill": "killed", "bury": "buried", "brush": "brushed",
    "rain": "rained", "sign": "signed", "open": "opened",
}  # fmt: skip
FILLERS = {
    "{who}": ["She", "He", "They", "It"],
    "{name}": ["Smith", "Jones", "Maria"],
    "{noun}": ["book", "deal", "plan", "claim", "lion", "door", "letter"],
    "{adjective}": ["new", "old"],
    "{base}": list(VERBS),
    "{past}": list(VERBS.values()),
}
LEMMAS = {past: base for base, past in VERBS.items()} | {"was": "be", "did": "do", "n't": "not"}
UPOS = {
    "PRP": "PRON", "NNP": "PROPN", "NN": "NOUN", "DT": "DET", "JJ": "ADJ", "RP": "ADP",
    "RB": "PART", ".": "PUNCT", "VB": "VERB", "VBD": "VERB", "VBN": "VERB",
}  # fmt: skip
FEATURES = {"VBD": "Tense=Past|VerbForm=Fin", "VBN": "Tense=Past|VerbForm=Part"}


def generate_sentence(template, generator):
    words = [word.split("/") for word in template.split()]
    forms = [generator.choice(FILLERS.get(form, [form])) for form, *_ in words]
    text, rows = "", []
    for index, (form, (_, xpos, head, relation)) in enumerate(zip(forms, words, strict=True), 1):
        is_joined = forms[index : index + 1] in (["."], ["n't"])
        text += form if is_joined else form + " "
        upos = "AUX" if relation.startswith("aux") else UPOS[xpos]
        lemma = LEMMAS.get(form, form.lower())
        misc = "SpaceAfter=No" if is_joined else "_"
        row = [index, form, lemma, upos, xpos, FEATURES.get(xpos, "_"), head, relation, "_", misc]
        rows.append("\t".join(map(str, row)) + "\n")
    return text.strip(), f"# text = {text.strip()}\n{''.join(rows)}\n"


def write_treebank(directory):
    generator = random.Random(0)
    sentences = [
        generate_sentence(template, generator) for template in TEMPLATES.strip().split("\n") * 20
    ]
    text, treebank = directory / "tiny.txt", directory / "tiny.conllu"
    text.write_text("".join(s + (" " if s.endswith(".") else "\n\n") for s, _ in sentences))
    treebank.write_text("".join(rows for _, rows in sentences))
    return text, treebank


def train_models(directory):
    import torch
    from stanza.models import lemmatizer, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    # On a busy machine, threads that wait for each other make this over ten times slower.
    torch.set_num_threads(1)
    text, treebank = write_treebank(directory)
    labels, contractions = directory / "tiny.labels", directory / "tiny-mwt.json"
    prepare_tokenizer_data.main(list(map(str, [text, treebank, "-o", labels, "-m", contractions])))
    assert json.loads(contractions.read_text()) == []

    def train_processor(module, name, options, **files):
        arguments = f"--shorthand en_tiny --cpu --save_name {name}.pt {options}".split()
        for option, path in (files | {"save_dir": directory}).items():
            arguments += [f"--{option}", str(path)]
        module.main(arguments)

    train_processor(
        tokenizer, "tokenize",
        "--lang en --steps 100 --eval_steps 50 --hidden_dim 32 --lr0 0.01 --batch_size 8",
        txt_file=text, label_file=labels, dev_txt_file=text, dev_label_file=labels,
        dev_conll_gold=treebank, mwt_json_file=contractions,
        conll_file=directory / "tokenized.conllu",
    )  # fmt: skip
    data = {"train_file": treebank, "eval_file": treebank}
    train_processor(
        lemmatizer, "lemma", "--dict_only", **data, output_file=directory / "lemmatized.conllu"
    )
    common = (
        "--lang en --no_pretrain --no_char --hidden_dim 48 --num_layers 1 --word_emb_dim 24 "
        "--deep_biaff_hidden_dim 32 --tag_emb_dim 16 "
        "--max_steps 200 --eval_interval 100 --dropout 0.05 --word_dropout 0.02 --word_cutoff 1 "
        "--optim adam --lr 0.01 --no_second_optim"
    )
    train_processor(
        tagger,
        "pos",
        f"{common} --batch_size 32 --composite_deep_biaff_hidden_dim 16",
        **data,
    )
    train_processor(parser, "depparse", f"{common} --batch_size 200 --no_checkpoint", **data)


if __name__ == "__main__":
    train_models(Path(sys.argv[1]))
