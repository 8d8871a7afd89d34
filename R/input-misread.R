# Text that is probably not the categories it would be scored as. A reader that meets one odd cell
# leaves the whole column as text, and nothing else would tell the user.

# Beyond this many, levels that spell numbers are taken to be measurements rather than labels.
most_labels <- 10

# Stands for a byte that is not UTF-8, which may have been a sign or an accented letter.
unreadable <- "\032"

# Spaces and quotes may group digits. Dashes and currency signs may stand on either side of them.
digit_breaks <- paste0("'\\p{Zs}\\p{Cf}\\p{Pi}\\p{Pf}", unreadable)
number_signs <- paste0("\\p{Pd}\u2212\\p{Sc}", digit_breaks)

text_patterns <- c(
  whole = "^[-+]?[0-9]+$",
  # Also "1,5", "1 200", "(3)" and "12%".
  number = sprintf(
    "^[+(%1$s]*[.,]?[0-9][0-9.,%2$s]*+([eE][-+\u2212]?[0-9]+)?[)%%\u2030%1$s]*$",
    number_signs, digit_breaks
  ),
  quantity = "^[-+]?[0-9][0-9.,]* [^0-9 ]{1,8}$",
  label = "^[<>=]*[0-9]",
  date = paste0(
    "^([0-9]{4}([-/.])[0-9]{1,2}\\2[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\\3[0-9]{4}|",
    "[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}|[0-9]{1,2}[- ][A-Z][a-z]{2,8}[- ][0-9]{2,4}|",
    "[A-Z][a-z]{2,8} [0-9]{1,2}, [0-9]{4})([T ][0-9]{1,2}:.*)?$"
  ),
  marker = "^(?i:#?n/a|null|n[.]a[.])$|^(NA|NaN|nan|<NA>|[?.]|[.][/|][.]|-{1,2}|#[A-Z/0]+[!?])$",
  plus = "[+]"
)

# For each pattern, which texts match it; and `folded`, a number that two spellings of a word share.
text_traits <- function(text) {
  readable <- iconv(text, "UTF-8", "UTF-8", sub = unreadable)
  traits <- lapply(text_patterns, grepl, readable, perl = TRUE)
  traits$plain <- !is.na(parse_numbers(readable))
  traits$number <- traits$number & !traits$date
  words <- fold_spelling(readable)
  c(traits, list(folded = ifelse(is.na(words), seq_along(words), match(words, words))))
}

# Words without their capitals, spaces and full stops, and with a mark for each accented letter,
# which Unicode can write in two ways. NA for other text.
fold_spelling <- function(text) {
  bare <- gsub("[\\p{Zs}\t.*_]", "", text, perl = TRUE)
  bare <- gsub(sprintf("[A-Za-z]\\p{M}|[\u00c0-\u00ff%s]", unreadable), "@", bare, perl = TRUE)
  # Genotypes such as "Aa" and "AAaa" do differ by capitals alone.
  is_word <- grepl("(?i)^([\\p{L}@])(?!\\1*$)[\\p{L}@]{2,}$", bare, perl = TRUE)
  replace(rep(NA_character_, length(text)), is_word, tolower(bare[is_word]))
}

# `checked` and `is_text` (as against a factor) have a flag for each column. `way_out` tells how to
# have such a column taken as it is. Columns that are not `named` may be there by accident.
check_misread_text <- function(columns, index, names, checked, is_text, way_out, call,
                               named = names) {
  traits <- text_traits(index$distinct)
  suspects <- which(checked & is_suspect(index, traits, length(columns)))
  if (length(suspects) == 0) {
    return(invisible())
  }
  levels <- count_levels(columns, index, suspects)
  levels <- c(levels, lapply(traits, `[`, levels$id), list(is_text = is_text[levels$column]))
  levels$siblings <- column_sums(levels, 1)
  for (misreading in misreadings) {
    odd <- which(misreading$find(levels))
    if (length(odd) > 0) {
      culprits <- names[unique(levels$column[odd])]
      odd <- odd[levels$column[odd] == levels$column[odd[1]]]
      if (levels$siblings[odd[1]] > most_labels && !culprits[1] %in% named) {
        way_out <- c(advise_on_id(culprits[1]), way_out)
      }
      abort_input(c(
        "{some(culprits)} {cli::qty(length(culprits))}{?is/are} text, but {misreading$problem}.",
        x = "{some(culprits[1])} has {some(index$distinct[levels$id[odd]])}.",
        rlang::set_names(c(misreading$advice, way_out), "i")
      ), call)
    }
  }
}

advise_on_id <- function(name) {
  plain <- encodeString(name)
  term <- if (make.names(plain) == plain) plain else encodeString(name, quote = "\"")
  sprintf("If it is an ID, leave it out, as in {.code y ~ . - %s}.", as_literal(term))
}

# Spares ordinary categories and genotype codes the counting of their rows.
is_suspect <- function(index, traits, count) {
  has <- function(flags) tabulate(index$column[flags[index$id]], count) > 0
  twins <- traits$folded %in% traits$folded[duplicated(traits$folded)]
  many <- tabulate(index$column, count) > most_labels
  has(traits$date | traits$marker | twins | traits$quantity) |
    (has(traits$number) & (many | has(!traits$whole)))
}

# For each level, the sum of `values` over the levels of its column.
column_sums <- function(levels, values) {
  sizes <- rle(levels$column)$lengths
  running <- cumsum(rep_len(as.double(values), length(levels$column)))
  rep(diff(c(0, running[cumsum(sizes)])), sizes)
}

# For each level, whether most of its column is flagged: by rows, or by levels if there are many.
is_mostly <- function(levels, flags) {
  by_rows <- column_sums(levels, levels$count * flags) > column_sums(levels, levels$count) / 2
  by_rows | column_sums(levels, flags) > pmax(levels$siblings / 2, most_labels)
}

# Each one's `find()` flags the levels that give it away.
misreadings <- list(
  list(problem = "mostly numbers", find = function(levels) {
    # A factor may well have the levels 0, 1, 2 and "3+".
    is_label <- levels$label & !levels$is_text & levels$siblings <= most_labels
    is_mostly(levels, levels$number) & !levels$number & !is_label
  }, advice = "Correct it, or read it as missing: see {.arg na.strings} in {.fn read.csv}."),

  list(problem = "mostly numbers", find = function(levels) {
    is_mostly(levels, levels$number) & levels$number & !levels$plain & levels$siblings > 2
  }, advice = "Save them as plain numbers. For decimal commas, see {.arg dec} in {.fn read.csv}."),

  list(problem = "mostly numbers", find = function(levels) {
    many <- levels$siblings > most_labels
    # Whole numbers may be labels, or IDs if none repeats.
    repeated <- levels$is_text & many & levels$count > 1
    measured <- ifelse(levels$whole, repeated, levels$is_text | many)
    is_mostly(levels, levels$number) & levels$plain & measured & levels$siblings > 2
  }, advice = "Convert it with {.fn as.numeric}, or see {.arg dec} in {.fn read.csv}."),

  list(problem = "mostly numbers with units", find = function(levels) {
    levels$quantity & levels$siblings > most_labels & is_mostly(levels, levels$quantity)
  }, advice = "Remove the units, and convert it with {.fn as.numeric}."),

  list(problem = "mostly dates", find = function(levels) {
    levels$date & levels$siblings > 2 & is_mostly(levels, levels$date)
  }, advice = "Convert it with {.fn as.Date}."),

  list(problem = "a category looks like a mark for missing values", find = function(levels) {
    # "-" is a category beside "+".
    levels$marker & levels$siblings > 1 & column_sums(levels, levels$plus) == 0
  }, advice = "Read it as missing: see {.arg na.strings} in {.fn read.csv}."),

  list(problem = "some categories look like spellings of one", find = function(levels) {
    key <- levels$column * as.double(max(levels$folded, 0)) + levels$folded
    key %in% key[duplicated(key)]
  }, advice = "Give them the same capitals, spaces, full stops and accents.")
)
