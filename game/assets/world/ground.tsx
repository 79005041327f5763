<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="ground.png" width="256" height="240"/>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="160"/>
   <frame tileid="137" duration="160"/>
   <frame tileid="139" duration="160"/>
   <frame tileid="141" duration="160"/>
  </animation>
 </tile>
 <tile id="136">
  <animation>
   <frame tileid="136" duration="160"/>
   <frame tileid="138" duration="160"/>
   <frame tileid="140" duration="160"/>
   <frame tileid="142" duration="160"/>
  </animation>
 </tile>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="160"/>
   <frame tileid="146" duration="160"/>
   <frame tileid="148" duration="160"/>
   <frame tileid="150" duration="160"/>
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="160"/>
   <frame tileid="147" duration="160"/>
   <frame tileid="149" duration="160"/>
   <frame tileid="151" duration="160"/>
  </animation>
 </tile>
 <tile id="160">
  <animation>
   <frame tileid="160" duration="80"/>
   <frame tileid="162" duration="80"/>
   <frame tileid="164" duration="80"/>
   <frame tileid="166" duration="80"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="80"/>
   <frame tileid="163" duration="80"/>
   <frame tileid="165" duration="80"/>
   <frame tileid="167" duration="80"/>
  </animation>
 </tile>
 <tile id="168">
  <animation>
   <frame tileid="168" duration="80"/>
   <frame tileid="170" duration="80"/>
   <frame tileid="172" duration="80"/>
   <frame tileid="174" duration="80"/>
  </animation>
 </tile>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="80"/>
   <frame tileid="171" duration="80"/>
   <frame tileid="173" duration="80"/>
   <frame tileid="175" duration="80"/>
  </animation>
 </tile>
 <tile id="176">
  <animation>
   <frame tileid="176" duration="80"/>
   <frame tileid="178" duration="80"/>
   <frame tileid="180" duration="80"/>
   <frame tileid="182" duration="80"/>
  </animation>
 </tile>
 <tile id="177">
  <animation>
   <frame tileid="177" duration="80"/>
   <frame tileid="179" duration="80"/>
   <frame tileid="181" duration="80"/>
   <frame tileid="183" duration="80"/>
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="160"/>
   <frame tileid="186" duration="160"/>
   <frame tileid="188" duration="160"/>
   <frame tileid="190" duration="160"/>
  </animation>
 </tile>
 <tile id="185">
  <animation>
   <frame tileid="185" duration="160"/>
   <frame tileid="187" duration="160"/>
   <frame tileid="189" duration="160"/>
   <frame tileid="191" duration="160"/>
  </animation>
 </tile>
 <tile id="192">
  <animation>
   <frame tileid="192" duration="80"/>
   <frame tileid="194" duration="80"/>
   <frame tileid="196" duration="80"/>
   <frame tileid="198" duration="80"/>
  </animation>
 </tile>
 <tile id="193">
  <animation>
   <frame tileid="193" duration="80"/>
   <frame tileid="195" duration="80"/>
   <frame tileid="197" duration="80"/>
   <frame tileid="199" duration="80"/>
  </animation>
 </tile>
 <tile id="200">
  <animation>
   <frame tileid="200" duration="160"/>
   <frame tileid="202" duration="160"/>
   <frame tileid="204" duration="160"/>
   <frame tileid="206" duration="160"/>
  </animation>
 </tile>
 <tile id="201">
  <animation>
   <frame tileid="201" duration="160"/>
   <frame tileid="203" duration="160"/>
   <frame tileid="205" duration="160"/>
   <frame tileid="207" duration="160"/>
  </animation>
 </tile>
 <tile id="208">
  <animation>
   <frame tileid="208" duration="80"/>
   <frame tileid="212" duration="80"/>
   <frame tileid="216" duration="80"/>
   <frame tileid="220" duration="80"/>
  </animation>
 </tile>
 <tile id="209">
  <animation>
   <frame tileid="209" duration="80"/>
   <frame tileid="213" duration="80"/>
   <frame tileid="217" duration="80"/>
   <frame tileid="221" duration="80"/>
  </animation>
 </tile>
 <tile id="210">
  <animation>
   <frame tileid="210" duration="80"/>
   <frame tileid="214" duration="80"/>
   <frame tileid="218" duration="80"/>
   <frame tileid="222" duration="80"/>
  </animation>
 </tile>
 <tile id="211">
  <animation>
   <frame tileid="211" duration="80"/>
   <frame tileid="215" duration="80"/>
   <frame tileid="219" duration="80"/>
   <frame tileid="223" duration="80"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Earth" color="#a46e54" tile="-1" probability="1"/>
   <wangcolor name="Cave" color="#5c7096" tile="-1" probability="1"/>
   <wangtile tileid="72" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="73" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="74" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="75" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="79" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="90" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="91" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="92" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="93" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="94" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="96" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="105" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="106" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="107" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="108" wangid="0,2,0,0,0,0,0,2"/>
   <wangtile tileid="109" wangid="0,2,0,0,0,0,0,2"/>
   <wangtile tileid="110" wangid="0,2,0,2,0,0,0,0"/>
   <wangtile tileid="111" wangid="0,2,0,2,0,0,0,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,0,2,0,2"/>
   <wangtile tileid="113" wangid="0,0,0,0,0,2,0,2"/>
   <wangtile tileid="114" wangid="0,0,0,2,0,0,0,0"/>
   <wangtile tileid="115" wangid="0,0,0,0,0,2,0,0"/>
   <wangtile tileid="116" wangid="0,2,0,0,0,0,0,0"/>
   <wangtile tileid="117" wangid="0,2,0,0,0,0,0,0"/>
   <wangtile tileid="118" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="119" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="120" wangid="0,2,0,2,0,2,0,0"/>
   <wangtile tileid="121" wangid="0,0,0,2,0,2,0,2"/>
   <wangtile tileid="122" wangid="0,2,0,2,0,0,0,2"/>
   <wangtile tileid="123" wangid="0,2,0,0,0,2,0,2"/>
   <wangtile tileid="124" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
