//! Punctuation, strings, words and comments. Malformed text is passed on, for the parser to report.

use crate::format::Format;

pub const STRING: u8 = b'"';
pub const WORD: u8 = b'a';
const COMMENT: u8 = b'/';

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A bracket, a comma or a colon, or else [`STRING`] or [`WORD`].
    pub mark: u8,
    pub offset: usize,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    fn unquoted(self) -> &'a str {
        if self.mark == STRING { self.text.trim_matches(['"', '\'']) } else { self.text }
    }
}

/// Every token but the comments.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    format: Format,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, format: Format) -> Self {
        Self { text, offset: 0, format }
    }

    /// The offset after any comments that follow on the present line and end it.
    pub fn end_of_remark(&self) -> usize {
        let (mut ahead, mut end) = (self.clone(), self.offset);
        loop {
            match ahead.next_with_comments() {
                Some(token) if self.text[end..token.offset].contains('\n') => return end,
                Some(token) if token.mark == COMMENT => end = token.end(),
                Some(_) => return self.offset,
                None => return end,
            }
        }
    }

    fn next_with_comments(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.offset..].trim_start();
        let (offset, bytes) = (self.text.len() - rest.len(), rest.as_bytes());
        let (mark, length) = match *bytes {
            [] => return None,
            [b'/', b'/', ..] => (COMMENT, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (COMMENT, self.block_comment_length(bytes)),
            [b'#', b'!', ..] if self.format == Format::Ron => (COMMENT, rest.find(']').map_or(rest.len(), |at| at + 1)),
            [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':'), ..] => (mark, 1),
            [b'"' | b'\'', ..] => (STRING, string_length(bytes)),
            _ => raw_string_length(rest).map_or_else(|| (WORD, word_length(rest)), |length| (STRING, length)),
        };
        self.offset = offset + length;
        Some(Token { mark, offset, text: &rest[..length] })
    }

    fn block_comment_length(&self, rest: &[u8]) -> usize {
        let (mut length, mut depth) = (2, 1);
        while depth > 0 && length < rest.len() {
            match rest[length..] {
                [b'*', b'/', ..] => (length, depth) = (length + 2, depth - 1),
                [b'/', b'*', ..] if self.format == Format::Ron => (length, depth) = (length + 2, depth + 1),
                _ => length += 1,
            }
        }
        length
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        std::iter::from_fn(|| self.next_with_comments()).find(|token| token.mark != COMMENT)
    }
}

pub fn comments(text: &str, format: Format) -> impl Iterator<Item = &str> {
    let mut tokens = Tokens::new(text, format);
    std::iter::from_fn(move || tokens.next_with_comments()).filter(|it| it.mark == COMMENT).map(|it| it.text.trim_end())
}

pub fn sniff(text: &str) -> Format {
    let first = Tokens::new(text, Format::Json).next();
    if first.is_some_and(|token| matches!(token.mark, b'{' | b'[')) { Format::Json } else { Format::Ron }
}

/// Each top-level key with the first token of its value, even of a file that does not parse.
pub fn top_level(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut last_two) = (0_usize, [None::<Token>; 2]);
    Tokens::new(text, sniff(text)).filter_map(move |token| {
        let entry = match last_two {
            [Some(key), Some(Token { mark: b':', .. })] if depth == 1 => Some((key.unquoted(), token.unquoted())),
            _ => None,
        };
        match token.mark {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        last_two = [last_two[1], Some(token)];
        entry
    })
}

fn string_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while length < rest.len() && rest[length] != rest[0] {
        length += if rest[length] == b'\\' { 2 } else { 1 };
    }
    rest.len().min(length + 1)
}

/// RON's `r#"…"#`.
fn raw_string_length(rest: &str) -> Option<usize> {
    let after_r = rest.strip_prefix('r')?;
    let body = after_r.trim_start_matches('#').strip_prefix('"')?;
    let end = format!("\"{}", &after_r[..after_r.len() - body.len() - 1]);
    Some(body.find(&end).map_or(rest.len(), |index| rest.len() - body.len() + index + end.len()))
}

fn word_length(rest: &str) -> usize {
    let ends = |&(_, letter): &(usize, char)| letter.is_whitespace() || "()[]{},:\"/".contains(letter);
    rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(index, _)| index)
}
