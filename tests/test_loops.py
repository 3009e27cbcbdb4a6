"""The recipes of samples/loops, in the real libraries."""

import json

import pytest

import sempos
from helpers import SAMPLES, sample, write_lines

pytestmark = pytest.mark.slow
LOOPS = SAMPLES / "loops"
SOURCES, REFERENCES, OUTPUTS = sample("en")[:4], sample("cs")[:4], sample("cs", "careless")[:4]


@pytest.fixture(autouse=True)
def _offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
    monkeypatch.setenv("HF_EVALUATE_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")


def test_evaluate():
    import evaluate

    metric = evaluate.load(str(LOOPS / "sempos_metric.py"))
    expected = sempos.score(OUTPUTS, [REFERENCES], "cs").score
    for references in (REFERENCES, [[line] for line in REFERENCES]):
        found = metric.compute(predictions=OUTPUTS, references=references, language="cs")
        assert found["score"] == expected


def test_lm_evaluation_harness(tmp_path):
    import lm_eval
    from lm_eval.api.model import LM
    from lm_eval.tasks import TaskManager

    class Careless(LM):
        """It has its translations by heart, and runs on in the last."""

        loglikelihood = loglikelihood_rolling = None

        def generate_until(self, requests):
            outputs = dict(zip(SOURCES, [*OUTPUTS[:-1], "haf " * 30_000], strict=True))
            return [outputs[request.doc["source"]] for request in requests]

    rows = zip(SOURCES, REFERENCES, strict=True)
    write_lines(
        tmp_path / "test.jsonl", [json.dumps({"source": s, "reference": r}) for s, r in rows]
    )
    tasks = TaskManager(include_path=str(LOOPS), include_defaults=False)
    found = lm_eval.simple_evaluate(Careless(), tasks=["sempos_en_cs"], task_manager=tasks)
    expected = sempos.score(
        [*OUTPUTS[:-1], ""], [REFERENCES], "en-cs", "sempos-deep", sources=SOURCES
    )
    assert found["results"]["sempos_en_cs"]["sempos,none"] == pytest.approx(expected.score)


def test_a_step_of_trl(monkeypatch):
    import datasets
    import tokenizers
    import transformers
    import trl

    monkeypatch.syspath_prepend(LOOPS)
    from reward import sempos_reward

    words = ["<end>", *sorted({word for line in (*SOURCES, *REFERENCES) for word in line.split()})]
    splitter = tokenizers.Tokenizer(
        tokenizers.models.WordLevel({w: i for i, w in enumerate(words)}, "<end>")
    )
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    tokeniser = transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter, eos_token="<end>", pad_token="<end>"
    )
    shape = transformers.GPT2Config(
        vocab_size=len(words), n_embd=8, n_layer=1, n_head=1, bos_token_id=0, eos_token_id=0
    )
    settings = trl.GRPOConfig(
        "out",
        max_steps=1,
        per_device_train_batch_size=4,
        num_generations=2,
        max_completion_length=8,
        logging_steps=1,
        use_cpu=True,
        bf16=False,
        report_to="none",
        save_strategy="no",
    )
    trainer = trl.GRPOTrainer(
        transformers.GPT2LMHeadModel(shape),
        reward_funcs=sempos_reward,
        args=settings,
        train_dataset=datasets.Dataset.from_dict({"prompt": SOURCES, "source": SOURCES}),
        processing_class=tokeniser,
    )
    trainer.train()
    [right] = sempos_reward([[{"role": "assistant", "content": REFERENCES[0]}]], SOURCES[:1])
    assert 0 <= trainer.state.log_history[0]["rewards/sempos_reward/mean"] < right <= 1
