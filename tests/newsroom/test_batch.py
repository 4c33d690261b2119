import json
import shutil
import time
from threading import Thread

from statwire.generator.publishing.document import story_path
from statwire.generator.realisation.language import language_codes
from support.newsroom import LATEST, run, story_id


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json")}


def test_by_default_every_place_and_language_gets_one_file(jobless):
    assert jobless.batch().exit_code == 0
    ids = {json.loads(content)["id"] for content in files(jobless.out).values()}
    places = ("EU", "DE", "EE", "FI", "SE")
    assert ids == {story_id(place, lang) for place in places for lang in language_codes()}


def test_a_story_is_the_same_alone_and_in_a_batch(jobless):
    jobless.batch("--lang", "fi,en")
    source = ("unemployment", "--data", jobless.path, "--variation", "off", "--format", "json")
    assert json.loads(run("report", *source, "--place", "FI").stdout) == jobless.output()


def test_a_failure_stops_nothing_and_is_listed_at_the_end(jobless):
    result = jobless.batch("--place", "FR,FI", "--lang", "en")
    assert result.exit_code == 1
    assert "1 failed:\nunemployment/FR/en: The data have no figures for FR" in result.stderr
    assert jobless.output()["place"] == "FI"


def test_a_place_without_the_period_is_no_failure_unless_it_was_asked_for(jobless):
    assert jobless.batch("--period", LATEST, "--lang", "en", SE="8.0 8.0").exit_code == 0
    assert not (jobless.out / "unemployment" / "SE").exists()
    assert "nothing was written" in jobless.batch("--period", "1999-01").stderr


def test_several_workers_write_what_one_does(jobless):
    jobless.batch("--no-archive", "--lang", "en,de")
    alone = files(jobless.out)
    shutil.rmtree(jobless.out)
    assert jobless.batch("--no-archive", "--lang", "en,de", "--workers", "2").exit_code == 0
    assert files(jobless.out) == alone


def test_a_cluster_finishes_the_job_although_a_worker_is_killed(jobless):
    from distributed import LocalCluster

    jobless.batch("--no-archive")
    alone = files(jobless.out)
    shutil.rmtree(jobless.out)
    killed = []
    settings = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **settings) as cluster:

        def kill_a_busy_worker():
            deadline = time.monotonic() + 60
            while not killed and time.monotonic() < deadline:
                busy = [w.name for w in list(cluster.scheduler.workers.values()) if w.processing]
                if busy:
                    cluster.sync(cluster.workers[busy[0]].process.process.kill)
                    killed.append(busy[0])
                time.sleep(0.01)

        killer = Thread(target=kill_a_busy_worker)
        killer.start()
        result = jobless.batch("--no-archive", "--scheduler", cluster.scheduler_address)
        killer.join()
    assert killed
    assert result.exit_code == 0
    assert files(jobless.out) == alone


def test_a_name_from_a_users_file_cannot_leave_the_folder():
    assert story_path("../../x/FI/2024/en") == "%2E%2E%2F%2E%2E%2Fx/FI/2024/en"
    assert story_path("../FI/2024/en") == "%2E%2E/FI/2024/en"
