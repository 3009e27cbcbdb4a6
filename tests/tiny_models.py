"""Real Stanza, UDPipe and spaCy models, trained in seconds on the samples' automatic trees."""

import importlib
from functools import cached_property
from importlib.util import find_spec

import sempos
from helpers import require, sample


def train_udpipe(treebank, *options):
    from ufal import udpipe

    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(treebank.read_text(encoding="utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), *options, error
    )
    assert not error.occurred(), error.message
    return model


class TinyModels:
    def __init__(self, folder):
        self.folder = folder

    def spec(self, name, language):
        if (name, language) == ("spacy", "en"):
            require(find_spec("en_core_web_sm"), "en_core_web_sm")
        return name if name == "builtin" or language == "en" else f"{name}:{getattr(self, name)}"

    @cached_property
    def _segments(self):
        lines = [line for name in ("ref", "reworded", "careless") for line in sample("cs", name)]
        return sempos.annotate([*lines, "Přišel, aby pomohl.", "Chce, aby odešla."], "cs")

    @cached_property
    def treebank(self):
        sempos.write_segments(self._segments, path := self.folder / "train.conllu")
        return path

    @cached_property
    def udpipe(self):

        parser = "iterations=3;hidden_layer=20;embedding_xpostag=0"
        model = train_udpipe(
            self.treebank, "epochs=3;dimension=16;batch_size=10", "iterations=2", parser
        )
        (path := self.folder / "tiny.udpipe").write_bytes(model)
        return path

    @cached_property
    def spacy(self):
        """With UD labels, and with no lemmatiser: every lemma is missing."""
        import spacy
        from spacy.training import Example

        spacy.util.fix_random_seed(0)
        nlp = spacy.blank("cs")
        nlp.add_pipe("morphologizer")
        nlp.add_pipe("parser", config={"min_action_freq": 1})
        examples = []
        for words in (s.words for segment in self._segments for s in segment.sentences):
            gold = {
                "heads": [word.head - 1 if word.head else i for i, word in enumerate(words)],
                "deps": [word.deprel if word.head else "ROOT" for word in words],
                "pos": [word.upos for word in words],
                "morphs": [word.feats for word in words],
            }
            examples.append(
                Example.from_dict(spacy.tokens.Doc(nlp.vocab, [w.form for w in words]), gold)
            )
        optimiser = nlp.initialize(lambda: examples)
        for _ in range(25):
            nlp.update(examples, sgd=optimiser)
        nlp.to_disk(path := self.folder / "spacy")
        return path

    @cached_property
    def stanza(self):
        from stanza.utils.datasets import prepare_tokenizer_data

        folder, gold = self.folder / "stanza", str(self.treebank)
        text, labels, mwt, out = (
            str(self.folder / name) for name in ("text", "labels", "mwt.json", "out.conllu")
        )
        with open(text, "w", encoding="utf-8") as file:
            lines = [segment.text for segment in self._segments]
            file.write(
                "\n\n".join(" ".join(lines[i : i + 3]) for i in range(0, len(lines), 3)) + "\n\n"
            )
        prepare_tokenizer_data.main([text, gold, "-o", labels, "-m", mwt])
        files = f"--train_file {gold} --eval_file {gold} --output_file {out}"
        network = (
            "--lang cs --no_pretrain --no_char --hidden_dim 32 --num_layers 1 --max_steps 40 "
            "--eval_interval 20"
        )
        options = {
            "tokenizer": f"--txt_file {text} --label_file {labels} --dev_txt_file {text} "
            f"--dev_label_file {labels} "
            f"--mwt_json_file {mwt} --conll_file {out} --lang cs --steps 300 --eval_steps "
            "100 --lr0 0.01 --batch_size 8",
            "mwt_expander": f"{files} --gold_file {gold} --lang cs --dict_only",
            "tagger": f"{files} {network}",
            "lemmatizer": f"{files} --dict_only",
            "parser": f"{files} {network} --deep_biaff_hidden_dim 16 --no_checkpoint",
        }
        for module, own in options.items():
            common = (
                f"--mode train --shorthand cs_tiny --save_dir {folder} --save_name "
                f"cs_tiny_{module}.pt"
            )
            importlib.import_module(f"stanza.models.{module}").main(f"{common} {own}".split())
        return folder
