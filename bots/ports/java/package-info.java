/**
 * Russian Bank, Crapette and Crapo for a bot to look ahead with, without Stop calls or house rules.
 * Numbers such as 4.6 refer to the rules in the manual. Start with {@link crapette.Bot}.
 */
package crapette;
