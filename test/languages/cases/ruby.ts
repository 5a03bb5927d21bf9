import type { LanguageCases } from "../check";

export const cases: LanguageCases = {
  definitions: {
    path: "cart.rb",
    source: `module Shop # 🛒
        LIMIT = 10
        class Sales::Cart < Base
          attr_reader :lines
          def self.open(id) = new
          class << self
            def all; end
          end
          def total(discount = 0, tax:)
            local = @cached = 1
          end
          private def empty?; end
          def owner=(user); end
          def ==(other); end
          alias sum total
        end
        Line = Struct.new(:price) do
          def free?; end
        end
      end
      def main; end`,
    expected: [
      "module Shop: Shop",
      "constant Shop.LIMIT: LIMIT = 10",
      "class Shop.Sales.Cart: Cart < Base",
      "field Shop.Sales.Cart.lines: lines",
      "method Shop.Sales.Cart.open: open(id)",
      "method Shop.Sales.Cart.all: all",
      "method Shop.Sales.Cart.total: total(discount = 0, tax:)",
      "method Shop.Sales.Cart.empty?: empty?",
      "method Shop.Sales.Cart.owner=: owner=(user)",
      "method Shop.Sales.Cart.==: ==(other)",
      "method Shop.Sales.Cart.sum: sum total",
      "class Shop.Line: Line = Struct.new(:price)",
      "method Shop.Line.free?: free?",
      "function main: main",
    ],
  },
  searches: {
    "def load_cart": "load_cart",
    "def self\\.open_cart": "self.open_cart",
    "class Cart <": "Cart",
    "module Shop": "Shop",
    "def in_stock\\?": "in_stock?",
  },
  broken: {
    path: "broken.rb",
    source: "class Cart\n  def before\n    x = )\n  end\n  def after; end\nend\n",
    expected: ["Cart.before", "Cart.after"],
  },
  calls: {
    "constants by nesting, and classes that are opened again": {
      "user.rb": "class «user:»User\n def self.«find:»find; end\n def «name:»name; end\nend",
      "admin/user.rb": "class Admin::«admin:»User\n def self.«adminFind:»find; end\nend",
      "user_extras.rb": "class User\n def «greet:»greet = «name»name\nend\nclass String\n def «shout:»shout; end\nend",
      "admin/report.rb": `module Admin
          class Report
            def run
              User.«adminFind»find
              ::User.«find»find
              ::«user»User.new.«greet»greet
              "hi".«shout»shout
            end
          end
        end
        class Admin::Page
          def run = User.«find»find + Admin::«admin»User.new.«?»name
        end`,
    },
    "inheritance, mixins, and the two sides of a class": {
      "base.rb": `module «logs:»Logs
          def «log:»log; end
        end
        module Finders
          def «where:»where; end
        end
        module Util
          module_function
          def «escape:»escape; end
        end
        class «base:»Base
          extend Finders
          def self.«build:»build = «base»new
          def «save:»save; end
          def log; end
        end`,
      "cart.rb": `class «extends base»«extends logs»Cart < Base
          include Logs
          before_save :«?»save
          def self.«classSave:»save = «where»where
          def «overrides save»«own:»save
            «log»log
            self.class.«classSave»save
            Cart.«build»build.«own»save
            Util.«escape»escape
            «?»build
            Cart.«?»log
            «save»super
          end
        end`,
    },
    "locals, instance variables and blocks": {
      "cart.rb": `class «line:»Line
          def «price:»price; end
          def «setPrice:»price=(cents); end
        end
        class Cart
          attr_reader :«first:»first
          def initialize = @first = «line»Line.new
          def «spare:»spare = @spare ||= «line»Line.new
          def «total:»total(unknown)
            @first.«price»price + «first»first.«price»price + «spare»spare.«price»price
            line = «line»Line.new
            line.«setPrice»price = 1
            [].each { |line| line.«?»price + «total»total(1) }
            spare = unknown
            spare.«?»price
            unknown.instance_eval { «?»total }
            unknown.map(&:«?»price)
          end
          on_load { «?»total }
        end
        def «helper:»helper; end
        «helper»helper`,
    },
  },
};
