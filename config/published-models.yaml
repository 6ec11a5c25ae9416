# Scores the study's eight published models, without training, on the authors' test splits:
# the only JPNN articles that those models are known not to have seen.
# Copy dataset/ here from github.com/Arthdrm/Bayesian-Tuning-PEGASUS-2025 (Git LFS).

corpus:
  source: files
  splits:
    test: dataset/test_canon_set.parquet
    test_xtreme: dataset/test_xtreme_set.parquet
abstractive:
  normalization: uncased-ascii
generation:
  min_tokens: 20
  max_tokens: 50
evaluate:
  models:
    regular_canon: arthd24/pegasus_regular_canon_tpuv4-16
    regular_canon_tuned: arthd24/pegasus_regular_canon_tuned_tpuv4-16
    regular_xtreme: arthd24/pegasus_regular_xtreme_tpuv4-16
    regular_xtreme_tuned: arthd24/pegasus_regular_xtreme_tuned_tpuv4-16
    informative_canon: arthd24/pegasus_informative_canon_tpuv4-16
    informative_canon_tuned: arthd24/pegasus_informative_canon_tuned_tpuv4-16
    informative_xtreme: arthd24/pegasus_informative_xtreme_tpuv4-16
    informative_xtreme_tuned: arthd24/pegasus_informative_xtreme_tuned_tpuv4-16
