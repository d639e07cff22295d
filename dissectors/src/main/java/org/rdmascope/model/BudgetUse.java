package org.rdmascope.model;

import org.jspecify.annotations.Nullable;

/**
 * How full one of the engine's budgets is. Published for each of them on every second of the packets' clock, if wanted.
 *
 * @param id users' dashboards depend on it, so it never changes
 * @param used null for a budget that bounds many tables, each by itself
 * @param reached how often state has been given up for it in this run
 */
public record BudgetUse(String id, @Nullable Long used, long limit, long reached) {}
