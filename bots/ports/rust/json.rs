//! Just enough JSON to read a request. An error is a few words on what is wrong.

pub type Result<T> = std::result::Result<T, String>;

#[derive(Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Json> {
        Parser { rest: text }.value()
    }

    /// A missing field reads as null.
    pub fn get(&self, key: &str) -> &Json {
        match self {
            Json::Object(fields) => fields.iter().find(|(name, _)| name == key),
            _ => None,
        }
        .map_or(&Json::Null, |(_, value)| value)
    }

    pub fn non_null(&self) -> Option<&Json> {
        (*self != Json::Null).then_some(self)
    }

    pub fn is_true(&self) -> bool {
        *self == Json::Bool(true)
    }

    pub fn number(&self) -> Result<f64> {
        match self {
            Json::Number(number) => Ok(*number),
            _ => Err("expected a number".into()),
        }
    }

    pub fn up_to(&self, most: u32) -> Result<u32> {
        let number = self.number()?;
        let is_in_range = (0.0..=most.into()).contains(&number);
        is_in_range.then_some(number as u32).ok_or_else(|| format!("{number} is out of range"))
    }

    pub fn text(&self) -> Result<&str> {
        match self {
            Json::Text(text) => Ok(text),
            _ => Err("expected a string".into()),
        }
    }

    pub fn list<T>(&self, read: impl Fn(&Json) -> Result<T>) -> Result<Vec<T>> {
        match self {
            Json::List(items) => items.iter().map(read).collect(),
            _ => Err("expected a list".into()),
        }
    }

    pub fn array<T, const N: usize>(&self, read: impl Fn(&Json) -> Result<T>) -> Result<[T; N]> {
        self.list(read)?.try_into().map_err(|_| format!("expected a list of {N}"))
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn value(&mut self) -> Result<Json> {
        Ok(if self.accept("\"") {
            Json::Text(self.rest_of_text()?)
        } else if self.accept("[") {
            Json::List(self.items("]", Parser::value)?)
        } else if self.accept("{") {
            Json::Object(self.items("}", Parser::field)?)
        } else if self.accept("null") {
            Json::Null
        } else if self.accept("true") {
            Json::Bool(true)
        } else if self.accept("false") {
            Json::Bool(false)
        } else {
            let after = self.rest.trim_start_matches(|c| "+-.0123456789eE".contains(c));
            let digits = self.take(self.rest.len() - after.len())?;
            Json::Number(digits.parse().map_err(|_| "expected a value")?)
        })
    }

    fn accept(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        self.accept(mark).then_some(()).ok_or_else(|| format!("expected {mark}"))
    }

    fn take(&mut self, bytes: usize) -> Result<&str> {
        let taken = self.rest.get(..bytes).ok_or("it ends too soon")?;
        self.rest = &self.rest[bytes..];
        Ok(taken)
    }

    fn items<T>(&mut self, closing: &str, read: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(closing) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn field(&mut self) -> Result<(String, Json)> {
        self.expect("\"")?;
        let key = self.rest_of_text()?;
        self.expect(":")?;
        Ok((key, self.value()?))
    }

    /// It is gathered in UTF-16, in which two escapes may make one character.
    fn rest_of_text(&mut self) -> Result<String> {
        let mut units = Vec::new();
        loop {
            let plain = self.rest.find(['"', '\\']).ok_or("it ends too soon")?;
            units.extend(self.take(plain)?.encode_utf16());
            if self.take(1)? == "\"" {
                return Ok(String::from_utf16_lossy(&units));
            }
            units.push(match self.take(1)?.as_bytes()[0] {
                b'u' => u16::from_str_radix(self.take(4)?, 16).map_err(|_| "a bad escape")?,
                b'b' => 8,
                b't' => 9,
                b'n' => 10,
                b'f' => 12,
                b'r' => 13,
                other => other.into(),
            });
        }
    }
}
