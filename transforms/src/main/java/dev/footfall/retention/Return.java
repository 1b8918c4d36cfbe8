package dev.footfall.retention;

import java.time.LocalDate;

/**
 * Says that a member of a cohort was active in a period. Counting these by cohort and period gives
 * a retention table, in which period 0 is the cohort's size.
 *
 * @param account the report suite, app or advertiser
 * @param personId a user's id, or else a visitor's
 * @param cohort the first day of the cohort's own period
 * @param period how many periods after that
 */
public record Return(String account, String personId, LocalDate cohort, int period) {}
