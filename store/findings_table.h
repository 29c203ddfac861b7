// Steps on stored findings, for use within a transaction. Private to store/.
#pragma once

#include "store/database.h"
#include "store/variants.h"

FindingId findings_column_id(Query *row, int column);
// The findings whose id, or else former id, begins so.
Findings findings_read(Store *store, const char *beginning);
// The finding that has or once had this id; all zero if there is none.
Finding findings_read_one(Store *store, FindingId id);
// Only its id; "" if there is none.
FindingId findings_resolve(Store *store, FindingId id);
// Begins a transaction that changes a finding which must exist, and gives its present id.
FindingId findings_begin_change(Store *store, FindingId id);

// Makes the finding or, if its id is taken, offers that one its repros. Gives the id that it now
// has.
FindingId findings_put(Store *store, const Finding *finding, bool *is_new);
// Moves all that is known of `from` to `into`, and leaves its id as a name for that.
void findings_fold(Store *store, FindingId from, FindingId into);
void findings_write_variants(Store *store, FindingId id, const ChosenRepros *variants);
void findings_count_hit(Store *store, FindingId id, const Route *route);
