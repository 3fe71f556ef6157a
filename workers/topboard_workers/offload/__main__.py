"""A process of the pool. Its priority is lowered first, since the imports alone take a while."""

from topboard_workers.offload.priority import run_in_background

if __name__ == "__main__":
    run_in_background()
    from topboard_workers.offload.child import main

    main()
