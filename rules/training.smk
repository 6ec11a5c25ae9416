rule records:
    input:
        rules.preflight.output,
        articles="results/splits/{split}.parquet",
        checkpoint=model_files("results/checkpoint"),
    output:
        regular="results/records/regular/{split}.tfrecord",
        informative="results/records/informative/{split}.tfrecord",
        counts="results/records/{split}.json",
    log:
        "logs/records/{split}.log",
    wildcard_constraints:
        split="|".join(SPLITS),
    conda:
        ENVIRONMENT
    params:
        fingerprint=key("records", max_target_tokens=ABSTRACTIVE.max_target_tokens),
    script:
        "../workflow/scripts/records.py"


# A run watches both variants whichever are wanted, so that asking for more or fewer rows retrains nothing.
STUDY_WATCHES, STUDY_WRITES = (VARIANTS, WANTED_VARIANTS) if CONFIG.tuning.share else (["{variant}"], ["{variant}"])

if not CONFIG.evaluates_only:

    rule train:
        input:
            checkpoint=model_files("results/checkpoint"),
            articles="results/splits/train.parquet",
            train="results/records/{scheme}/train.tfrecord",
            validation=[f"results/records/{{scheme}}/validation_{variant}.tfrecord" for variant in VARIANTS],
        output:
            history="results/training/{scheme}.json",
            models=[model_files(f"results/models/{{scheme}}_{variant}") for variant in WANTED_VARIANTS],
        log:
            "logs/train/{scheme}.log",
        conda:
            ENVIRONMENT
        threads: MODEL_THREADS
        params:
            fingerprint=key("train", training=CONFIG.training, export_h5=ABSTRACTIVE.export_h5),
        script:
            "../workflow/scripts/train.py"

    STUDY = "{scheme}" if CONFIG.tuning.share else "{scheme}_{variant}"

    rule tune:
        input:
            checkpoint=model_files("results/checkpoint"),
            articles="results/splits/train.parquet",
            train="results/records/{scheme}/train.tfrecord",
            validation=[f"results/records/{{scheme}}/validation_{variant}.tfrecord" for variant in STUDY_WATCHES],
        output:
            history=f"results/tuning/{STUDY}.json",
            models=[model_files(f"results/models/{{scheme}}_{variant}_tuned") for variant in STUDY_WRITES],
        log:
            f"logs/tune/{STUDY}.log",
        conda:
            ENVIRONMENT
        threads: MODEL_THREADS
        params:
            fingerprint=key(
                "tune",
                training=pick(CONFIG.training, "batch_size", "max_epochs", "patience", "precision", "seed"),
                tuning=CONFIG.tuning,
                export_h5=ABSTRACTIVE.export_h5,
            ),
        script:
            "../workflow/scripts/tune.py"
