task: sempos_en_cs
dataset_path: json
dataset_kwargs:
  data_files:
    test: test.jsonl  # A "source" and a "reference" on each line.
test_split: test
output_type: generate_until
doc_to_text: "English: {{source}}\nCzech:"
doc_to_target: "{{reference}}"
generation_kwargs:
  until: ["\n"]
process_results: !function harness.process_results
metric_list:
  - metric: sempos
    aggregation: !function harness.score
    higher_is_better: true
