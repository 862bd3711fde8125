def test_path_prints_the_gguf(inboxtui, home, model_config, small_model):
    home.config.write_text(model_config)
    assert inboxtui("model", "path").stdout == f"{small_model}\n"


def test_pull_needs_no_network_once_the_models_are_there(inboxtui, home, model_config, small_model, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    home.config.write_text(model_config)
    (record,) = inboxtui.json("model", "pull")
    assert (record["name"], record["path"]) == ("SmolLM2-135M-Instruct", str(small_model))


def test_a_missing_file_gets_one_sentence(inboxtui, home):
    home.config.write_text('[model]\nname = "/nowhere/model.gguf"\n')
    done = inboxtui("model", "path", status=1)
    assert (
        done.stderr == "There is no model file at /nowhere/model.gguf; correct `name` under [model] in config.toml.\n"
    )
    assert done.stdout == ""
