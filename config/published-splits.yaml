# The study's own cleaned splits, in place of a crawl. List this after config/paper.yaml.
# Copy dataset/ here from github.com/Arthdrm/Bayesian-Tuning-PEGASUS-2025 (Git LFS).

corpus:
  source: files
  splits:
    train: dataset/train_set.parquet
    validation: dataset/val_canon_set.parquet
    validation_xtreme: dataset/val_xtreme_set.parquet
    test: dataset/test_canon_set.parquet
    test_xtreme: dataset/test_xtreme_set.parquet
