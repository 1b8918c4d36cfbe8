/**
 * Decides what each row of an order id is: the order, a reload, a copy, an amendment or a refund.
 */
package dev.footfall.order;
