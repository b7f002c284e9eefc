/* The one shared object of the distribution. Each area has its helpers in xs/AREA.h and its subs in xs/AREA.xs. */
#define PERL_NO_GET_CONTEXT
#include "EXTERN.h"
#include "perl.h"
#include "XSUB.h"

#include "royalur.h"

#include "xs/glue.h"
#include "xs/handle.h"

#include "xs/values.h"
#include "xs/move.h"
#include "xs/engine.h"
#include "xs/record.h"
#include "xs/game.h"
#include "xs/table.h"
#include "xs/coach.h"
#include "xs/bot.h"
#include "xs/schnapsen.h"
#include "xs/schnapsen_rules.h"

MODULE = Game::RoyalUr    PACKAGE = Game::RoyalUr::XS

PROTOTYPES: DISABLE

BOOT:
    cache_place_names();

INCLUDE: xs/values.xs

INCLUDE: xs/move.xs

INCLUDE: xs/engine.xs

INCLUDE: xs/record.xs

INCLUDE: xs/game.xs

INCLUDE: xs/bot.xs

INCLUDE: xs/table.xs

INCLUDE: xs/coach.xs

INCLUDE: xs/schnapsen.xs

INCLUDE: xs/schnapsen_rules.xs
