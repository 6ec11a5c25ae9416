# The pinned versions in a conda environment: conda env create --name ringkas --file envs/environment.yaml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable ..
