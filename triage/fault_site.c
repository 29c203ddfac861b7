#include "triage/fault_site.h"

#include "base/json.h"
#include "triage/describe.h"
#include "triage/reduce/inspect.h"

static const Inst *inst_at(const Module *module, uint32_t position) {
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->position == position) {
            return inst;
        }
    }
    return NULL;
}

// Whether the first wrong word is one that nothing should write.
static bool find_store(FaultSite *site, const Repro *repro, const Case *test) {
    Repro view = *repro;
    view.input = *test;
    LaneTable table;
    describe_lanes(&view, &table, &(Error){0});
    const LaneRow *wrong = describe_first_wrong(&table.rows);
    bool is_stray = wrong && !wrong->written;
    site->store = wrong && wrong->written ? inst_at(site->module, wrong->position) : NULL;
    VEC_FREE(&table.rows);
    return is_stray;
}

static const Inst *find_group_op(const FaultSite *site) {
    const Trigger *trigger = &site->trigger;
    FOR_EACH_MODULE_INST (inst, site->module) {
        GroupCall call;
        if (group_call_read(site->module, inst, &call) &&
            ((trigger->breadth == BREADTH_INDEX && call_has_odd_index(site->module, &call)) ||
             (trigger->breadth == BREADTH_LEGACY && trigger_matches(trigger, &call)))) {
            return inst;
        }
    }
    return trigger_inst(site->module);
}

static const Inst *find_plain(const Module *module, PlainOp wanted) {
    FOR_EACH_MODULE_INST (inst, module) {
        PlainOp plain = plain_op_of(module, inst);
        if (plain.op == wanted.op && plain.detail == wanted.detail) {
            return inst;
        }
    }
    return NULL;
}

static const Inst *computed_operand(const Module *module, const Inst *user) {
    for (uint32_t i = 0; i < user->count; i++) {
        const Inst *def = user->operands[i].is_id ? module_def(module, inst_word(user, i)) : NULL;
        if (def && def->block && def->op != SpvOpLoad && def->op != SpvOpLabel &&
            plain_op_can_be_faulty(module, def)) {
            return def;
        }
    }
    return NULL;
}

// With no cure to tell them apart, any instruction that leads to a wrong value may be the faulty
// one. A refusal or a crash is likelier to come from the unusual one.
static void find_needed(FaultSite *site) {
    const Module *module = site->module;
    FOR_EACH_MODULE_INST (inst, module) {
        site->inst = trigger_matches_plain(&site->trigger, module, inst) ? inst : site->inst;
    }
    const Inst *user = site->inst;
    if (!user || (!site->store && plain_op_is_unusual(module, user))) {
        return;
    }
    for (size_t i = 0; user && i < SITE_MOST_EARLIER; i++) {
        user = site->earlier[i] = computed_operand(module, user);
    }
}

// Past the conversions that get a value into a buffer.
static const Inst *origin_of(const Module *module, Id value) {
    const Inst *def = module_def(module, value);
    while (def && def->block && def->op != SpvOpPhi) {
        bool selects_constants = def->op == SpvOpSelect &&
                                 value_is_constant(module, inst_word(def, 1)) &&
                                 value_is_constant(module, inst_word(def, 2));
        bool converts = def->op >= SpvOpConvertFToU && def->op <= SpvOpBitcast;
        const Inst *operand = module_def(module, inst_word(def, 0));
        if (!(selects_constants || converts || def->op == SpvOpCompositeExtract) || !operand ||
            !operand->block || operand->position >= def->position) {
            break;
        }
        def = operand;
    }
    return def && def->block ? def : NULL;
}

static const Inst *find_after_loop(const Module *module) {
    const Inst *found = NULL;
    FOR_EACH_FUNCTION (function, module) {
        Cfg cfg;
        if (!cfg_build(module, function, &cfg, &(Error){0})) {
            continue;
        }
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (inst, &block->insts) {
                for (uint32_t i = 0; !found && i < inst->count; i++) {
                    found = operand_leaves_loop(module, &cfg, inst, i)
                                ? origin_of(module, inst_word(inst, i))
                                : NULL;
                }
            }
        }
        cfg_free(&cfg);
    }
    return found;
}

static bool settle(FaultSite *site, SiteKind kind, const Inst *inst) {
    site->kind = inst ? kind : SITE_NONE;
    site->inst = inst;
    return inst != NULL;
}

static void find_instruction(FaultSite *site, const json_t *hints, bool is_stray) {
    const Module *module = site->module;
    const Trigger *trigger = &site->trigger;
    const json_t *fed = json_object_get(hints, "culprit");
    PlainOp faulty_op = {(SpvOp)json_count_at(fed, "opcode"),
                         (uint32_t)json_count_at(fed, "detail")};
    if ((fed && settle(site, SITE_FED, find_plain(module, faulty_op))) ||
        (trigger_blames_op(trigger) && settle(site, SITE_GROUP_OP, find_group_op(site)))) {
        return;
    }
    if (trigger->plain.op != SpvOpNop) {
        find_needed(site);
    }
    if (settle(site, SITE_NEEDED, site->inst) ||
        (trigger->enclosure == ENCLOSURE_AFTER_LOOP &&
         settle(site, SITE_AFTER_LOOP, find_after_loop(module))) ||
        settle(site, SITE_GROUP_OP, trigger_inst(module))) {
        return;
    }
    const Inst *store = site->store;
    if (!store) {
        site->kind = is_stray ? SITE_STRAY_STORE : SITE_NONE;
    } else if (!settle(site, SITE_STORED,
                       store->op == SpvOpStore ? origin_of(module, inst_word(store, 1)) : store)) {
        settle(site, SITE_LOST_STORE, store);
    }
}

FaultSite fault_site_find(const Finding *finding, const Repro *repro, const Case *test) {
    FaultSite site = {.module = module_read(&test->spirv, &(Error){0}), .spirv = &test->spirv};
    if (!site.module || repro->impossible_layout) {
        return site;
    }
    bool is_stray = find_store(&site, repro, test);
    bool is_as_found = repro == &finding->original && finding->smallest.test.spirv.count > 0;
    if (finding_is_signed(finding) && !is_as_found) {
        if (!trigger_from_json(finding->hints, &site.trigger)) {
            site.trigger = trigger_read(site.module);
        }
        find_instruction(&site, finding->hints, is_stray);
    }
    return site;
}

void fault_site_free(FaultSite *site) {
    module_free(site->module);
    *site = (FaultSite){0};
}

// The type is left out where it is the usual one, or equals `known`. `known` is then set to it.
static void print_name(FILE *file, const FaultSite *site, const Inst *inst, ValueType *known) {
    GroupCall call;
    ValueType type = {0};
    PlainOp plain = plain_op_of(site->module, inst);
    bool is_call = group_call_read(site->module, inst, &call);
    bool is_builtin = inst->op == SpvOpLoad && plain.detail != 0;
    char *name = inst->op == SpvOpExtInst || is_builtin
                     ? plain_op_title(plain, site->spirv)
                     : text_format("Op%s", spirv_op_name(inst->op));
    fputs(name, file);
    free(name);
    if (is_call && call.form != FORM_PLAIN) {
        fprintf(file, " (%s)", group_form_name(call.form));
    }
    if (is_call ? !group_op_takes_vectors(call.op)
                : is_builtin || !value_type_of(site->module, inst->id, &type)) {
        return;
    }
    type = is_call ? call.type : type;
    bool is_known = type.scalar == known->scalar && type.components == known->components;
    if (is_call || (!is_known && type.scalar != SCALAR_BOOL)) {
        bool converts = inst->op >= SpvOpConvertFToU && inst->op <= SpvOpBitcast;
        fprintf(file, " %s %s", converts ? "to" : "of", scalar_name(type.scalar));
        if (type.components > 1) {
            fprintf(file, "x%u", type.components);
        }
        *known = type;
    }
}

char *fault_site_name(const FaultSite *site) {
    if (!site->inst) {
        return NULL;
    }
    TextStream text;
    text_open(&text);
    ValueType known = TYPE_U32;
    for (size_t i = SITE_MOST_EARLIER; i-- > 0;) {
        if (site->earlier[i]) {
            print_name(text.file, site, site->earlier[i], &known);
            fputs(i == 0 ? ", then " : ", ", text.file);
        }
    }
    print_name(text.file, site, site->inst, &known);
    return text_close(&text);
}
