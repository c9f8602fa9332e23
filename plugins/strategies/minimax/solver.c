/* Running one null-window search: its threads, its limits, and the table's growth. */
#include "solver.h"

#include "marks.h"

enum {
    CHECK_INTERVAL = 512,
    NODES_BEFORE_THREADS = 200000,
    FIRST_REHEARSAL = 1 << 15,
    REHEARSAL_SHARE = 256 /* nodes of proof for each node of heuristic search, which costs more */
};

static bool start_prover(struct solver *solver, struct prover *prover) {
    struct minimax *minimax = solver->minimax;
    const sh_problem *problem = solver->search->problem;
    prover->solver = solver;
    prover->table = minimax->table_bytes > 0 ? &minimax->proofs : NULL;
    if (problem->game->leaf_scratch_size > 0) {
        prover->leaf.scratch = sh_allocate(minimax->host, 1, problem->game->leaf_scratch_size);
        if (prover->leaf.scratch == NULL) {
            return false;
        }
    }
    return walker_start(&prover->walker, minimax->host, problem, CHECK_INTERVAL);
}

bool solver_start(struct solver *solver, struct minimax *minimax, const sh_search *search) {
    *solver = (struct solver){
        .minimax = minimax,
        .search = search,
        .provers = sh_allocate(minimax->host, minimax->threads, sizeof(struct prover)),
        .next_rehearsal = FIRST_REHEARSAL,
    };
    return solver->provers != NULL && start_prover(solver, solver->provers) &&
           (minimax->table_bytes == 0 ||
            proofs_begin(&minimax->proofs, minimax->host, children_key_words(search->problem),
                         minimax->table_bytes));
}

void solver_finish(struct solver *solver) {
    if (solver->team != NULL) {
        team_stop(solver->team);
    }
}

/* Gives the heuristic search its share each time that the proof has grown by half. */
static void rehearse(struct solver *solver, struct walker *walker) {
    if (solver->understudy != NULL && walker->nodes >= solver->next_rehearsal) {
        sh_meter_flush(&walker->meter);
        deepener_run(solver->understudy, walker->nodes / 3 / REHEARSAL_SHARE, 0);
        sh_meter_flush(&walker->meter);
        solver->next_rehearsal = walker->nodes + walker->nodes / 2;
    }
}

/* The highest level above this one whose current child the table now settles, or NULL. */
static const struct level *find_overtaken(const struct prover *prover, const struct level *below) {
    const uint32_t words = prover->walker.key_words;
    for (const struct level *level = prover->walker.top;
         level != below && is_worth_sharing(&level->children); level = level->deeper) {
        const uint64_t *key = level->children.keys + (size_t)level->current->child * words;
        const struct bounds known = proofs_find(prover->table, level->current->hash, key, words);
        if (-known.most >= level->children.beta || -known.least < level->children.beta) {
            return level;
        }
    }
    return NULL;
}

void prover_check(struct prover *prover, const struct level *level) {
    struct solver *solver = prover->solver;
    struct walker *walker = &prover->walker;
    walker_check(walker);
    if (prover == solver->provers) {
        rehearse(solver, walker);
    }
    if (prover->marks == NULL) {
        if (prover->table != NULL && prover->table->room == 0) {
            proofs_grow(prover->table, walker->host);
        }
    } else if (__atomic_load_n(&solver->question.answered, __ATOMIC_RELAXED) != 0) {
        walker->halted = true;
    } else if (!walker->halted) {
        prover->overtaken = find_overtaken(prover, level);
        walker->halted = prover->overtaken != NULL;
    }
}

static void answer(struct prover *prover, uint64_t nodes) {
    struct question *question = &prover->solver->question;
    struct walker *walker = &prover->walker;
    walker_allow(walker, nodes, prover->solver->deadline);
    const int32_t value = prove(prover, question->state, question->beta, question->first);
    if (!walker->halted && __atomic_exchange_n(&question->answered, 1, __ATOMIC_RELAXED) == 0) {
        question->value = value;
        question->move = walker->top->children.moves[walker->top->best];
    }
    sh_meter_flush(&walker->meter);
}

static void answer_as_member(void *context, uint32_t member) {
    struct solver *solver = context;
    answer(&solver->provers[member], 0);
}

/* Threads cannot share a table that moves, so it grows to its full size first. */
static bool start_team(struct solver *solver) {
    struct minimax *minimax = solver->minimax;
    struct team *team = sh_allocate(minimax->host, 1, sizeof *team);
    uint64_t *marks = sh_allocate(minimax->host, MARK_COUNT, sizeof *marks);
    bool ready = team != NULL && marks != NULL;
    for (uint32_t i = 1; ready && i < minimax->threads; i++) {
        ready = start_prover(solver, &solver->provers[i]);
    }
    if (!ready) {
        return false;
    }
    for (uint32_t i = 0; i < minimax->threads; i++) {
        solver->provers[i].marks = marks;
    }
    proofs_share(&minimax->proofs, minimax->host);
    team_start(team, minimax->threads);
    solver->team = team;
    return true;
}

bool solver_ask(struct solver *solver) {
    struct prover *leader = solver->provers;
    const uint64_t spent = leader->walker.nodes;
    solver->question.answered = 0;
    if (solver->minimax->threads == 1 || leader->table == NULL) {
        answer(leader, 0);
        return solver->question.answered != 0;
    }
    if (spent < NODES_BEFORE_THREADS) {
        answer(leader, NODES_BEFORE_THREADS - spent);
    }
    if (solver->question.answered == 0 && leader->walker.nodes >= NODES_BEFORE_THREADS &&
        !leader->walker.exhausted && (solver->team != NULL || start_team(solver))) {
        team_run(solver->team, answer_as_member, solver);
    }
    return solver->question.answered != 0;
}
