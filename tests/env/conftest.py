from support import HAS_RL

collect_ignore_glob = [] if HAS_RL else ["test_*.py"]
